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

  <artifactId>cli</artifactId>
  <description>The gleaner command and the end-to-end tests</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- A host heap that cannot grow, so that a test can tell a leak from it. -->
    <test.jvm.flags>-Xms128m -Xmx128m -XX:+AlwaysPreTouch</test.jvm.flags>
    <metrics.groups>io.micrometer,io.prometheus,org.hdrhistogram,org.latencyutils</metrics.groups>
    <tck.jars>gc-tck,junit-jupiter-api,junit-platform-commons,opentest4j,apiguardian-api</tck.jars>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>vm-java</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-stock</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <!-- Copied to lib/bench and kept off the class path, where every start would open its jars. -->
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>bench</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Likewise, in lib/metrics. -->
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- Likewise, in lib/tck. -->
    <dependency>
      <groupId>dev.gleaner</groupId>
      <artifactId>gc-tck</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- The end-to-end tests run this as a guest, as they do the workloads' libraries. -->
    <dependency>
      <groupId>org.pcollections</groupId>
      <artifactId>pcollections</artifactId>
      <version>5.0.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>gleaner</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The plugin does not notice when another profile changes only the class path. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.gleaner.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <useUniqueVersions>false</useUniqueVersions>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Add-Exports>java.base/jdk.internal.misc</Add-Exports>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>copy-metrics</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeGroupIds>${metrics.groups}</includeGroupIds>
              <outputDirectory>${project.build.directory}/lib/metrics</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>copy-bench</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>provided</includeScope>
              <excludeGroupIds>${metrics.groups}</excludeGroupIds>
              <excludeArtifactIds>${tck.jars}</excludeArtifactIds>
              <outputDirectory>${project.build.directory}/lib/bench</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>copy-tck</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>${tck.jars}</includeArtifactIds>
              <outputDirectory>${project.build.directory}/lib/tck</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The end-to-end tests (*IT) launch the packaged jar. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>${surefire.version}</version>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 2
              junit.jupiter.execution.parallel.config.fixed.max-pool-size = 2
            </configurationParameters>
          </properties>
          <systemPropertyVariables>
            <gleaner.version>${project.version}</gleaner.version>
          </systemPropertyVariables>
          <argLine>${unsafe.export} --enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <descriptors>
                <descriptor>src/main/archive.xml</descriptor>
              </descriptors>
              <finalName>gleaner-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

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
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>dev.gleaner</groupId>
          <artifactId>gc-mmtk-bridge</artifactId>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <excludes>
                <exclude>StockBuildIT</exclude>
              </excludes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The fallback build, whose only collector is stock. The tests left out name others. -->
    <profile>
      <id>stock</id>
      <activation>
        <property>
          <name>stock</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <includes>
                <include>StockBuildIT,SameAsHotSpotIT,RunIT,LauncherIT,ArchiveIT</include>
              </includes>
              <systemPropertyVariables>
                <collectors>stock</collectors>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
