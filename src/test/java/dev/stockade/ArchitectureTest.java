package dev.stockade;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

@AnalyzeClasses(packages = "dev.stockade", importOptions = ImportOption.DoNotIncludeTests.class)
class ArchitectureTest {
  @ArchTest
  static final ArchRule THE_DOMAIN_NEEDS_ONLY_THE_JDK =
      classes()
          .that()
          .resideInAPackage("dev.stockade.inventory")
          .should()
          .onlyDependOnClassesThat()
          .resideInAnyPackage("dev.stockade.inventory", "java..", "org.jspecify..");

  @ArchTest
  static final ArchRule REDIS_KNOWS_NOTHING_OF_SALES =
      classes()
          .that()
          .resideInAPackage("dev.stockade.redis..")
          .should()
          .onlyDependOnClassesThat()
          .resideOutsideOfPackages(
              "dev.stockade.inventory..", "dev.stockade.store..", "dev.stockade.lock..");

  @ArchTest
  static final ArchRule THE_PARTS_OF_REDIS_DEPEND_ONE_WAY =
      slices()
          .matching("dev.stockade.(**)")
          .that(describe("are in redis", slice -> slice.getNamePart(1).startsWith("redis")))
          .should()
          .beFreeOfCycles();

  @ArchTest
  static final ArchRule HTTP_REACHES_SALES_ONLY_OVER_THE_BUS =
      noClasses()
          .that()
          .resideInAPackage("dev.stockade.http..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("dev.stockade.store..", "dev.stockade.redis..", "io.vertx.redis..");

  @ArchTest
  static final ArchRule ONLY_THE_PROGRAMS_DEPEND_ON_HTTP =
      noClasses()
          .that()
          .resideOutsideOfPackages(
              "dev.stockade.http..", "dev.stockade.app..", "dev.stockade.cli..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("dev.stockade.http..");

  @ArchTest
  static final ArchRule ONE_PACKAGE_USES_VERTX_INTERNALS =
      noClasses()
          .that()
          .resideOutsideOfPackage("dev.stockade.http.socket")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("io.vertx..internal..", "io.vertx..impl..");

  @ArchTest
  static final ArchRule DEPENDENCIES_POINT_ONE_WAY =
      slices().matching("dev.stockade.(*)..").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule THE_PARTS_OF_THE_STORE_DEPEND_ONE_WAY =
      slices()
          .matching("dev.stockade.(**)")
          .that(describe("are in store", slice -> slice.getNamePart(1).startsWith("store")))
          .should()
          .beFreeOfCycles();

  @ArchTest
  static final ArchRule SO_DO_THOSE_WITHIN_HTTP =
      slices().matching("dev.stockade.http.(*)..").should().beFreeOfCycles();

  @ArchTest
  static final ArchRule ROUTES_KNOW_NOTHING_OF_THE_SERVER =
      noClasses()
          .that()
          .resideInAPackage("dev.stockade.http.*..")
          .should()
          .dependOnClassesThat()
          .resideInAPackage("dev.stockade.http");
}
