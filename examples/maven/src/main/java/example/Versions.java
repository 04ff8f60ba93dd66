package example;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import nuget.versioning.NuGetVersion;
import nuget.versioning.VersionRange;
import nuget.versioning.dotnet.system.ArgumentException;

/** Sorts and filters versions with Microsoft's NuGet.Versioning. */
public class Versions {
  public static void main(String[] args) {
    List<NuGetVersion> versions = new ArrayList<>();
    for (String text :
        List.of("2.1.0", "1.02", "1.0.0-beta.11", "1.0.0-beta.2", "1.9.4.2+build.7")) {
      versions.add(NuGetVersion.parse(text));
    }
    versions.sort((left, right) -> left.compareTo(right));
    VersionRange range = VersionRange.parse("[1.0,2.0)");
    for (NuGetVersion version : versions) {
      System.out.println(
          version.toFullString()
              + " major="
              + version.getMajor()
              + " "
              + (version.isPrerelease() ? "prerelease " : "release ")
              + (range.satisfies(version) ? "in" : "out"));
    }
    System.out.println(range.prettyPrint());
    System.out.println(
        new HashSet<>(List.of(new NuGetVersion(1, 0, 0), NuGetVersion.parse("1.0"))).size());
    try {
      NuGetVersion.parse("one.two");
    } catch (ArgumentException error) {
      System.out.println(error.getMessage());
    }
  }
}
