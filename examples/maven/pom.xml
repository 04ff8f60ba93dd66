<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>versions</artifactId>
  <version>1.0</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <pluginRepositories>
    <pluginRepository>
      <id>cil2jvm</id>
      <url>${project.baseUri}../../dist/maven</url>
    </pluginRepository>
  </pluginRepositories>

  <build>
    <finalName>versions</finalName>
    <plugins>
      <plugin>
        <groupId>dev.cil2jvm</groupId>
        <artifactId>cil2jvm-maven-plugin</artifactId>
        <version>0.1.0</version>
        <executions>
          <execution>
            <goals>
              <goal>import</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <assemblies>
            <assembly>libs/NuGet.Versioning.dll</assembly>
          </assemblies>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <archive>
            <manifest>
              <mainClass>example.Versions</mainClass>
            </manifest>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
