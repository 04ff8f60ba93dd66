<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.cil2jvm</groupId>
    <artifactId>cil2jvm-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../..</relativePath>
  </parent>

  <artifactId>cil2jvm-platform</artifactId>
  <description>The platform pack: the .NET class library and the cil2jvm runtime, as IL</description>

  <build>
    <resources>
      <resource>
        <directory>../../../build</directory>
        <targetPath>dev/cil2jvm/platform</targetPath>
        <includes>
          <include>platform.pack</include>
          <include>icu4j.jar</include>
        </includes>
      </resource>
      <resource>
        <directory>../../..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>NOTICE</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
