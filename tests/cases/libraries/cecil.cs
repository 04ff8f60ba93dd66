// references: mono:gac/Mono.Cecil/0.11.1.0__0738eb9f132ed756/Mono.Cecil.dll
// Writes an assembly with Mono.Cecil, a library for .NET Framework 4, and reads it back.
using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using Mono.Cecil;
using Mono.Cecil.Cil;

static class Program
{
    static void Main()
    {
        var assembly = AssemblyDefinition.CreateAssembly(new AssemblyNameDefinition("Made", new Version(1, 2)), "Made", ModuleKind.Dll);
        ModuleDefinition module = assembly.MainModule;
        var type = new TypeDefinition("Acme", "Box`1", TypeAttributes.Public, module.TypeSystem.Object);
        type.GenericParameters.Add(new GenericParameter("T", type));
        type.Fields.Add(new FieldDefinition("Rate", FieldAttributes.Literal | FieldAttributes.Static, module.TypeSystem.Double) { Constant = 0.25 });
        var method = new MethodDefinition("Pick", MethodAttributes.Public, new ArrayType(type.GenericParameters[0], 2));
        method.Parameters.Add(new ParameterDefinition("text", ParameterAttributes.None, module.ImportReference(typeof(Tuple<int, string>))));
        ILProcessor code = method.Body.GetILProcessor();
        Instruction end = code.Create(OpCodes.Ldnull);
        code.Emit(OpCodes.Ldstr, "héllo");
        code.Emit(OpCodes.Call, module.ImportReference(typeof(string).GetMethod("IsNullOrEmpty")));
        code.Emit(OpCodes.Brtrue_S, end);
        code.Emit(OpCodes.Ldc_R4, 1.5f);
        code.Emit(OpCodes.Pop);
        code.Append(end);
        code.Emit(OpCodes.Ret);
        type.Methods.Add(method);
        module.Types.Add(type);
        module.Resources.Add(new EmbeddedResource("notes", ManifestResourceAttributes.Public, [1, 2, 3]));

        var image = new MemoryStream();
        assembly.Write(image, new WriterParameters { Timestamp = 1, DeterministicMvid = true });
        Console.WriteLine($"{image.Length} {Convert.ToHexString(SHA256.HashData(image.ToArray()))}");
        ModuleDefinition read = ModuleDefinition.ReadModule(new MemoryStream(image.ToArray()));
        Console.WriteLine(string.Join("; ", read.AssemblyReferences));
        foreach (TypeDefinition found in read.GetTypes())
        {
            Console.WriteLine($"{found} {string.Join(" ", found.Fields.Select(field => $"{field} = {field.Constant}"))}");
            foreach (MethodDefinition member in found.Methods)
            {
                Console.WriteLine($"{member}\n  {string.Join("\n  ", member.Body.Instructions)}");
            }
        }
    }
}
