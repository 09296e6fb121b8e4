<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.stockade</groupId>
    <artifactId>stockade-bench</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>bench-gatling</artifactId>
  <description>Gatling simulations to aim at a running Stockade.</description>

  <properties>
    <main.class>io.gatling.app.Gatling</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.gatling.highcharts</groupId>
      <artifactId>gatling-charts-highcharts</artifactId>
      <version>3.15.1</version>
    </dependency>
  </dependencies>
</project>
