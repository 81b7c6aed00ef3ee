package dev.heaplab.web;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The system's Chromium, started once. It ends with the JVM, whose pipe to it then closes. */
final class Chromium {
  /** Generous, so that a busy machine makes a test slow and not red. */
  static final int TIMEOUT_MILLIS = 25_000;

  /** The shell comes first, because it opens a tab without building a window around it. */
  private static final List<String> NAMES =
      List.of("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

  private static Browser browser;

  private Chromium() {}

  /** Skips the calling test if there is no browser. */
  static synchronized Browser get() {
    if (browser == null) {
      Optional<Path> program = find();
      assumeTrue(program.isPresent(), "The web page is not tested: PATH has none of " + NAMES);
      PlaywrightAssertions.setDefaultAssertionTimeout(TIMEOUT_MILLIS);
      browser =
          Playwright.create(
                  new Playwright.CreateOptions()
                      .setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")))
              .chromium()
              .launch(new BrowserType.LaunchOptions().setExecutablePath(program.get()));
    }
    return browser;
  }

  private static Optional<Path> find() {
    List<String> directories = List.of(System.getenv("PATH").split(File.pathSeparator));
    return NAMES.stream()
        .flatMap(name -> directories.stream().map(directory -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
