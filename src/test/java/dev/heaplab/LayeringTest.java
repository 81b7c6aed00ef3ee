package dev.heaplab;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.heaplab.plan.Plan;
import dev.heaplab.plan.Plans;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final List<String> LAYERS =
      Stream.of(
              "recorder",
              "settings",
              "heap.memory",
              "heap.object",
              "heap.stats",
              "heap.metadata",
              "heap.space",
              "heap.barrier",
              "heap.verify",
              "hotspot",
              "plan",
              "check",
              "runtime",
              "input",
              "workload",
              "tuning",
              "service",
              "cli")
          .map(name -> "dev.heaplab." + name + "..")
          .toList();
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.heaplab");

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(SOURCE);
  }

  @Test
  void eachLayerDependsOnlyOnEarlierOnes() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      String[] later = LAYERS.subList(i + 1, LAYERS.size()).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(LAYERS.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(later)
          .check(SOURCE);
    }
  }

  @Test
  void frameworksStayInTheFrontEnds() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.heaplab.service..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "io.micrometer..")
        .check(SOURCE);
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.heaplab.service..", "dev.heaplab.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("tools.jackson..", "com.fasterxml.jackson.databind..", "picocli..")
        .check(SOURCE);
  }

  @Test
  void rawAccessStaysInMemory() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.heaplab.heap.memory..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.lang\\.(foreign\\..*|invoke\\.VarHandle)")
        .check(SOURCE);
  }

  @Test
  void theRecorderNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.heaplab.recorder..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.heaplab.recorder..",
            "java..",
            "com.sun.management..",
            "org.jspecify.annotations..")
        .check(SOURCE);
  }

  @Test
  void collectorsOwnNoThreads() {
    noClasses()
        .that()
        .resideInAPackage("dev.heaplab.plan..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.lang\\.Thread.*|java\\.util\\.concurrent\\.Executor.*")
        .check(SOURCE);
  }

  @Test
  void nothingOutsideAPlanKnowsOfIt() {
    for (Plan plan : Plans.all()) {
      String own = plan.getClass().getPackageName() + "..";
      noClasses()
          .that()
          .resideOutsideOfPackage(own)
          .should()
          .dependOnClassesThat()
          .resideInAPackage(own)
          .check(SOURCE);
    }
  }

  @Test
  void theServiceKnowsNoParticularFormat() {
    noClasses()
        .that()
        .resideInAPackage("dev.heaplab.service..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.heaplab.input.*")
        .check(SOURCE);
  }
}
