package dev.heaplab.recorder.launcher;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds a program by its name as the user's shell would. Windows itself starts only an {@code .exe}
 * by its bare name, and {@code mvn} is a {@code .cmd}.
 *
 * @param folders in which a bare name is looked for; an empty one is the working directory
 * @param extensions one of which a program must have, or none where any file may be one
 */
record SearchPath(List<String> folders, List<String> extensions) {
  private static final String USUAL_EXTENSIONS = ".COM;.EXE;.BAT;.CMD";

  static SearchPath ofThisProcess() {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return File.separatorChar == '\\'
        ? new SearchPath(
            List.of((";" + path.replace("\"", "")).split(";")),
            List.of(
                Objects.requireNonNullElse(System.getenv("PATHEXT"), USUAL_EXTENSIONS).split(";")))
        : new SearchPath(List.of(path.split(":", -1)), List.of());
  }

  /** The word that starts the program: the name itself, unless that needs an extension. */
  String complete(String name) {
    return isWhole(name) ? name : find(name).map(Path::toString).orElse(name);
  }

  Optional<Path> find(String name) {
    boolean bare = name.indexOf('/') < 0 && name.indexOf(File.separatorChar) < 0;
    for (String folder : bare ? folders : List.of("")) {
      for (String extension : isWhole(name) ? List.of("") : extensions) {
        String file = name + extension.toLowerCase(Locale.ROOT);
        // Unlike a Path, a File takes any name, so a bad entry of the path is just passed over.
        File found = folder.isEmpty() ? new File(file) : new File(folder, file);
        if (found.isFile() && found.canExecute()) {
          return Optional.of(found.toPath().toAbsolutePath());
        }
      }
    }
    return Optional.empty();
  }

  private boolean isWhole(String name) {
    return extensions.isEmpty()
        || extensions.stream()
            .anyMatch(
                end ->
                    name.regionMatches(true, name.length() - end.length(), end, 0, end.length()));
  }
}
