// references: sdk:NuGet.Packaging.dll sdk:NuGet.Common.dll sdk:NuGet.Configuration.dll sdk:NuGet.Frameworks.dll sdk:NuGet.Versioning.dll sdk:Newtonsoft.Json.dll sdk:System.Security.Cryptography.Pkcs.dll
// Builds a package with NuGet.Packaging and reads it back: zip, XML, licence expressions and runtime graphs.
using System;
using System.IO;
using System.Linq;
using NuGet.Frameworks;
using NuGet.Packaging;
using NuGet.Packaging.Core;
using NuGet.Packaging.Licenses;
using NuGet.RuntimeModel;
using NuGet.Versioning;

static class Program
{
    static void Main()
    {
        Directory.CreateDirectory("out");
        File.WriteAllText("out/Acme.dll", "not really");
        var builder = new PackageBuilder { Id = "Acme.Tools", Version = NuGetVersion.Parse("1.2.3-beta.4"), Description = "Tools & <things>" };
        builder.Authors.Add("Acme");
        builder.DependencyGroups.Add(new PackageDependencyGroup(NuGetFramework.Parse("net8.0"), [new PackageDependency("Acme.Core", VersionRange.Parse("[1.0,2.0)"))]));
        builder.AddFiles(Directory.GetCurrentDirectory(), "out/*.dll", "lib/net8.0");
        var package = new MemoryStream();
        builder.Save(package);

        using var reader = new PackageArchiveReader(package);
        Console.WriteLine($"{reader.GetIdentity()} {reader.NuspecReader.GetDescription()}\n{reader.NuspecReader.Xml}");
        Console.WriteLine(string.Join(" ", reader.GetFiles().Where(file => !file.EndsWith("psmdcp"))));
        Console.WriteLine(string.Join(" ", reader.GetLibItems().Select(group => $"{group.TargetFramework}: {group.Items.Single()}")));
        Console.WriteLine(NuGetLicenseExpression.Parse("MIT OR (Apache-2.0 WITH LLVM-exception AND GPL-2.0-only+)"));
        RuntimeGraph graph = JsonRuntimeFormat.ReadRuntimeGraph(new StringReader(
            """{ "runtimes": { "any": {}, "unix": { "#import": ["any"] }, "linux-x64": { "#import": ["unix"] } } }"""));
        Console.WriteLine(string.Join(" ", graph.ExpandRuntime("linux-x64")));
        try
        {
            Manifest.ReadFrom(new MemoryStream("<package><metadata><id>x</id><colour/></metadata></package>"u8.ToArray()), validateSchema: true);
        }
        catch (Exception error)
        {
            Console.WriteLine($"{error.GetType()}: {error.Message}");
        }
    }
}
