package dev.heaplab.recorder.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.heaplab.recorder.RecorderJar;
import dev.heaplab.recorder.Subject;
import dev.heaplab.recorder.journal.Orders;
import dev.heaplab.recorder.journal.Orders.Span;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "java Main -Xmx1g, java OURS Main -Xmx1g",
    "java -cp lib -Xmx1g Main a, java -cp lib -Xmx1g OURS Main a",
    "java -jar app.jar -jar, java OURS -jar app.jar -jar",
    "java -jar -Da=b app.jar, java -jar -Da=b OURS app.jar",
    "java -p mods --add-opens a/b=c -m a/b.C, java -p mods --add-opens a/b=c OURS -m a/b.C",
    "java --module-path=mods --module=a/b.C x, java --module-path=mods OURS --module=a/b.C x",
    "/opt/jdk/bin/java --source 25 Script, /opt/jdk/bin/java --source 25 OURS Script",
  })
  void theRecordersFlagsComeLastAmongTheOptions(String command, String expected) throws Exception {
    assertThat(JavaCommand.parse(words(command)).with(List.of("OURS"), directory))
        .isEqualTo(words(expected));
  }

  @Test
  void anArgumentFileIsSplitAsJavaSplitsIt() throws Exception {
    String text =
        "echo plain\t'single \"quotes\"' mi\"x e\"d # comment\r\n\r\n"
            + "\"a#b\" c:\\r"
            + "aw \"t\\ta\\\\b\\q\" \"joined \\\r\n"
            + "    line\" \"open\n"
            + "lost#comment\n"
            + "\"\" last";
    Files.writeString(directory.resolve("arguments"), Subject.class.getName() + " " + text);
    RecorderJar runner = new RecorderJar(directory);
    List<String> command = List.of(RecorderJar.JAVA, "-cp", RecorderJar.CLASSES, "@arguments");

    assertThat(runner.await(runner.startPlain(command)).out().strip())
        .isEqualTo(ArgumentFile.split(text) + " null");
  }

  @Test
  void anArgumentFileIsWrittenAsItIsRead() throws Exception {
    List<String> arguments = List.of("", "a b", "c:\\new", "\"q\" 'r'", "#x", "two\r\nlines");
    ArgumentFile.write(directory.resolve("file"), arguments);
    assertThat(ArgumentFile.read(directory.resolve("file"))).isEqualTo(arguments);
  }

  @Test
  void optionsTakeUnits() throws Exception {
    assertThat(Options.parse(words("-o f --skip-time 1.5m --stop-bytes=2G --interval 4k java M")))
        .isEqualTo(
            new Options(
                Path.of("f"),
                new Span(Span.UNLIMITED, 90_000),
                new Span(2L << 30, Span.UNLIMITED),
                4096,
                true,
                false,
                false,
                words("java M")));
  }

  @ParameterizedTest
  @CsvSource({
    "-- java M, -o FILE is missing",
    "-o -- java M, -o needs a value",
    "-o f --, the program is missing",
    "-o f --fast -- java M, there is no option --fast",
    "-o f --stop-time soon -- java M, --stop-time is \"soon\"",
    "-o f --stop-bytes 0 -- java M, must be more than 0",
    "-o f --interval 2m -- java M, 1k to 1m",
    "-o f -- java -cp lib, names no main class",
    "-o f -- java @absent M, cannot read the argument file absent",
  })
  void aMistakeIsNamed(String arguments, String message) {
    assertThatThrownBy(() -> Command.of(Options.parse(words(arguments)).command()))
        .isInstanceOf(RefusalException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_452, 8", "11.0.27, 11", "25, 25"})
  void theJdkIsToldByItsReleaseFile(String version, int release) throws Exception {
    Path java = program("bin/java");
    Files.writeString(directory.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");

    assertThat(Command.of(List.of(java.toString(), "Main")).release()).hasValue(release);
  }

  @ParameterizedTest
  @CsvSource({"aarch64, aarch64", "x86_64, x64"})
  void theStubIsForTheProgramsJdk(String processor, String stub) throws Exception {
    Files.writeString(directory.resolve("release"), "OS_ARCH=\"" + processor + "\"\n");
    Command command = Command.of(List.of(program("bin/java").toString(), "Main"));
    Orders orders = new Orders(directory, 1, 4096, true, Span.NOTHING, Span.EVERYTHING);

    assertThat(Injection.flags(command, orders))
        .filteredOn(flag -> flag.startsWith("-agentpath:"))
        .singleElement(STRING)
        .contains("-" + stub + ".");
  }

  @ParameterizedTest
  @CsvSource({"mvn, a/mvn.cmd", "tool, a/tool.exe", "gradle, b/gradle.bat"})
  void whereProgramsHaveExtensionsABareNameGetsItsOwn(String name, String file) throws Exception {
    for (String each : words("a/mvn a/mvn.cmd a/tool.cmd a/tool.exe b/mvn.exe b/gradle.bat")) {
      program(each);
    }

    assertThat(
            Command.of(List.of(name, "x"), windowsPath()).builder(List.of(), directory).command())
        .containsExactly(directory.resolve(file).toString(), "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mvn.CMD", "missing"})
  void aNameThatIsWholeOrUnknownIsLeftToTheSystem(String name) throws Exception {
    program("a/mvn.CMD.exe");

    assertThat(windowsPath().complete(name)).isEqualTo(name);
  }

  @Test
  void aQuoteForABatchFileIsRefused() throws Exception {
    program("a/mvn.cmd");

    assertThatThrownBy(() -> Command.of(List.of("mvn", "-Dx={\"a\":1}"), windowsPath()))
        .isInstanceOf(RefusalException.class)
        .hasMessageContaining("batch file");
  }

  private SearchPath windowsPath() {
    return new SearchPath(
        List.of("bad\0entry", directory.resolve("a").toString(), directory.resolve("b").toString()),
        List.of(".EXE", ".BAT", ".CMD"));
  }

  private Path program(String name) throws Exception {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.createFile(file).toFile().setExecutable(true)).isTrue();
    return file;
  }

  @ParameterizedTest
  @CsvSource({
    "Linux, amd64",
    "Linux, aarch64",
    "Mac OS X, x86_64",
    "Mac OS X, aarch64",
    "Windows 11, amd64",
    "Windows Server 2025, aarch64"
  })
  void eachPlatformHasItsStub(String system, String processor) {
    assertThat(Injection.class.getResource("stubs/" + Injection.stubName(system, processor)))
        .isNotNull();
  }

  private static List<String> words(String line) {
    return List.of(line.split(" "));
  }
}
