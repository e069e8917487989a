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

  <artifactId>gc-mmtk-bridge</artifactId>
  <description>The plans of the real mmtk-core, through a thin Rust library</description>

  <properties>
    <!-- The launcher's flags leave the low addresses free, as they are for real programs. The
         checks spend their time in MMTk and in starting JVMs, which C2 only slows. -->
    <test.jvm.flags>@${project.basedir}/../cli/src/main/launcher/jvm.options -XX:TieredStopAtLevel=1</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includes>
            <include>*Test,*Test$*</include>
          </includes>
          <!-- Replaces the default, which leaves nested classes out. -->
          <excludes>
            <exclude>nothing</exclude>
          </excludes>
          <!-- Each check has a JVM of its own. -->
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 2
              junit.jupiter.execution.parallel.config.fixed.max-pool-size = 2
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>cargo</id>
            <!-- After javac, which empties the folder when it recompiles everything. -->
            <phase>process-classes</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${project.basedir}/native/build</executable>
              <arguments>
                <argument>${project.build.outputDirectory}/dev/gleaner/mmtk</argument>
                <argument>${mmtk.skip}</argument>
                <argument>${mmtk.required}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
