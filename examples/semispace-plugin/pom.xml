<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- The installed parent brings the versions, JUnit and the linters.
       A project of your own needs only JUnit and the dependencies. -->
  <parent>
    <groupId>dev.gleaner</groupId>
    <artifactId>gleaner-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath/>
  </parent>

  <artifactId>semispace-plugin</artifactId>
  <description>Two copying collectors, as a third party would write them</description>

  <dependencies>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-toolkit</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>semispace-plugin</finalName>
  </build>
</project>
