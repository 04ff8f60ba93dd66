<?xml version="1.0" encoding="UTF-8"?>
<!-- Run through scripts/build, which first makes the JNI library and the platform pack. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.cil2jvm</groupId>
  <artifactId>cil2jvm-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Compiles .NET assemblies into JVM classes</description>

  <licenses>
    <license>
      <name>MIT</name>
    </license>
  </licenses>

  <modules>
    <module>native/jni/platform</module>
    <module>maven-plugin</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>1980-02-01T00:00:00Z</project.build.outputTimestamp>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>2.46.1</version>
        <inherited>false</inherited>
        <configuration>
          <java>
            <includes>
              <include>native/jni/java/**/*.java</include>
              <include>*-plugin/src/**/*.java</include>
              <include>examples/*/src/**/*.java</include>
              <include>examples/*/*.java</include>
              <include>native/compiler/src/**/*.java</include>
              <include>tests/cases/**/*.java</include>
              <include>tests/jmh/*.java</include>
              <include>tests/fixtures/**/*.java</include>
            </includes>
            <googleJavaFormat>
              <version>1.28.0</version>
            </googleJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
