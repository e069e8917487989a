<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.gleaner</groupId>
    <artifactId>gleaner-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>vm-java</artifactId>
  <description>Runs Java programs on the binding</description>

  <properties>
    <!-- No public API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>vm-compiler</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>vm-guest</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-stock</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>all-collectors</id>
      <activation>
        <property>
          <name>!stock</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.gleaner</groupId>
          <artifactId>gc-immix</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
