<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- Only for its lint and its runnable jar. A shop of your own needs just the dependencies. -->
  <parent>
    <groupId>dev.stockade</groupId>
    <artifactId>stockade-bench</artifactId>
    <version>1.0.0</version>
    <relativePath>../../bench</relativePath>
  </parent>
  <artifactId>example-shop</artifactId>
  <description>A small shop that sells a drop through Stockade's queue.</description>

  <properties>
    <main.class>dev.stockade.example.Main</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.stockade</groupId>
      <artifactId>stockade-client</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>com.nimbusds</groupId>
      <artifactId>nimbus-jose-jwt</artifactId>
      <version>10.11.1</version>
    </dependency>
  </dependencies>
</project>
