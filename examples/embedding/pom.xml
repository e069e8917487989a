<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- The installed parent brings the versions, the JVM flags for tests, and the linters.
       A project of your own needs only the dependencies. -->
  <parent>
    <groupId>dev.gleaner</groupId>
    <artifactId>gleaner-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath/>
  </parent>

  <artifactId>example-embedding</artifactId>
  <description>A small Lisp on the embedding API</description>

  <dependencies>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>vm-binding</artifactId>
    </dependency>
    <!-- Any collectors: they are found at run time. -->
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-immix</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-stock</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-mmtk-bridge</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
