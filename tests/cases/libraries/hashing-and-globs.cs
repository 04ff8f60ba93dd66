// references: sdk:System.IO.Hashing.dll sdk:Microsoft.Extensions.FileSystemGlobbing.dll sdk:NuGet.Frameworks.dll sdk:System.CodeDom.dll
// Four small libraries: hashes written with pointers and vectors, globs, target frameworks, and generated source code.
using System;
using System.CodeDom;
using System.CodeDom.Compiler;
using System.IO;
using System.IO.Hashing;
using System.Linq;
using Microsoft.Extensions.FileSystemGlobbing;
using NuGet.Frameworks;

static class Program
{
    static void Main()
    {
        byte[] data = Enumerable.Range(0, 5000).Select(index => (byte)(index * index >> 3)).ToArray();
        foreach (NonCryptographicHashAlgorithm hash in new NonCryptographicHashAlgorithm[]
            { new Crc32(), new Crc64(), new XxHash32(5), new XxHash64(5), new XxHash3(), new XxHash3(9), new XxHash128(9) })
        {
            foreach (int length in new[] { 0, 3, 8, 16, 100, 240, 241, 5000 })
            {
                hash.Append(data.AsSpan(0, length / 3));
                hash.Append(new MemoryStream(data, length / 3, length - length / 3));
                Console.Write(Convert.ToHexString(hash.GetHashAndReset()) + " ");
            }

            Console.WriteLine();
        }

        Console.WriteLine($"{XxHash3.HashToUInt64(data)} {XxHash128.HashToUInt128(data.AsSpan(1))}");
        foreach (string path in new[] { "src/a.cs", "src/deep/B.CS", "src/obj/c.cs", "readme.md" })
        {
            Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(path)));
            File.WriteAllText(path, "");
        }

        var matcher = new Matcher().AddInclude("**/*.cs").AddExclude("**/obj");
        Console.WriteLine(string.Join(" ", matcher.GetResultsInFullPath(".").Select(path => Path.GetRelativePath(".", path)).Order()));

        NuGetFramework[] offered = new[] { "net45", "netstandard1.3", "netstandard2.0", "net6.0-windows7.0", "portable-net45+win8" }.Select(NuGetFramework.Parse).ToArray();
        foreach (string project in new[] { "net472", "net8.0", "net8.0-windows10.0", "uap10.0", "net20", ".NETCoreApp,Version=v1.0" })
        {
            Console.WriteLine($"{NuGetFramework.Parse(project).DotNetFrameworkName}: {new FrameworkReducer().GetNearest(NuGetFramework.Parse(project), offered)}");
        }

        var method = new CodeMemberMethod { Name = "Half", ReturnType = new CodeTypeReference(typeof(decimal?)), Attributes = MemberAttributes.Public };
        method.Parameters.Add(new CodeParameterDeclarationExpression(typeof(System.Collections.Generic.List<int>[]), "class"));
        method.Statements.Add(new CodeMethodReturnStatement(new CodeBinaryOperatorExpression(
            new CodePrimitiveExpression(1.5m), CodeBinaryOperatorType.Divide, new CodePrimitiveExpression("a\"\n"))));
        foreach (string language in new[] { "C#", "VB" })
        {
            CodeDomProvider.CreateProvider(language).GenerateCodeFromType(new CodeTypeDeclaration("Sample") { Members = { method } }, Console.Out, null);
        }
    }
}
