<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.gleaner</groupId>
  <artifactId>gleaner-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>A pluggable garbage collector system for Java</description>

  <modules>
    <module>gc-api</module>
    <module>vm-binding</module>
    <module>gc-tck</module>
    <module>gc-toolkit</module>
    <module>gc-stock</module>
    <module>vm-compiler</module>
    <module>vm-guest</module>
    <module>vm-java</module>
    <module>bench</module>
    <module>cli</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Not "release": javac refuses to export a package of java.base together with it. -->
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <unsafe.export>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</unsafe.export>
    <!-- A module overrides this to give its tests' JVM more flags. -->
    <test.jvm.flags/>
    <!-- -Dmmtk.skip leaves MMTk's library out, and -Dmmtk.required fails a build that lacks it. -->
    <mmtk.skip>false</mmtk.skip>
    <mmtk.required>false</mmtk.required>
    <asm.version>9.11.1</asm.version>
    <surefire.version>3.6.1</surefire.version>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>gc-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>vm-binding</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>gc-tck</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>gc-toolkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>gc-stock</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>gc-immix</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>gc-mmtk-bridge</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>vm-compiler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>vm-guest</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.gleaner</groupId>
        <artifactId>vm-java</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>com.google.code.gson</groupId>
        <artifactId>gson</artifactId>
        <version>2.15.0</version>
      </dependency>
      <dependency>
        <groupId>io.micrometer</groupId>
        <artifactId>micrometer-bom</artifactId>
        <version>1.18.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compilerArgs>
              <arg>${unsafe.export}</arg>
              <!-- Each kind of dynamic concatenation costs milliseconds of start-up. -->
              <arg>-XDstringConcat=inline</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>${surefire.version}</version>
          <configuration>
            <argLine>${unsafe.export} --enable-native-access=ALL-UNNAMED ${test.jvm.flags}</argLine>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.5.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <googleJavaFormat>
                <version>1.36.1</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- One profile cannot switch another off, so ./build passes -Pstock on as -Dstock too. -->
    <profile>
      <id>all-collectors</id>
      <activation>
        <property>
          <name>!stock</name>
        </property>
      </activation>
      <modules>
        <module>gc-immix</module>
        <module>gc-mmtk-bridge</module>
      </modules>
    </profile>

    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <!-- Mutators, IR nodes and loaded classes are compared by identity, raw tables hold ordinals, and
             generated code calls methods that always throw. -->
        <errorprone>-Xplugin:ErrorProne -Xep:ReferenceEquality:OFF -Xep:EnumOrdinal:OFF -Xep:DoNotCallSuggester:OFF -XepExcludedPaths:.*/generated-sources/.* -XepOpt:NullAway:OnlyNullMarked=true</errorprone>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-Xlint:all,-processing</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.53.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Rewrites the signatures.txt of gc-api and gc-toolkit. -->
    <profile>
      <id>signatures</id>
      <properties>
        <test>SignatureTest</test>
        <surefire.failIfNoSpecifiedTests>false</surefire.failIfNoSpecifiedTests>
        <test.jvm.flags>-Dsignatures.write=true</test.jvm.flags>
      </properties>
    </profile>

    <!-- -Dquick: no format check, linters or tests. It builds into a folder of its own, since the
         next full build would otherwise take its unchecked classes for up to date. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <properties>
        <maven.test.skip>true</maven.test.skip>
      </properties>
      <build>
        <directory>${project.basedir}/target/quick</directory>
      </build>
    </profile>
  </profiles>
</project>
