// This file and JavaArray.cs are also compiled alone, for .NET Standard 2.0, into Cil2Jvm.Bindings.dll.
using System;

namespace Cil2Jvm;

/// <summary>
/// Each public method of this static class is the body of the target's method with the same name and signature. A
/// first parameter named <c>self</c> is <c>this</c>. A method without a target fails the build.
/// </summary>
[AttributeUsage(AttributeTargets.Class, Inherited = false)]
public sealed class PatchAttribute : Attribute
{
    /// <param name="target">The type whose methods get new bodies.</param>
    public PatchAttribute(Type target) { }

    /// <param name="target">A reflection name with its assembly, for a type that C# cannot refer to.</param>
    public PatchAttribute(string target) { }
}

/// <summary>The name of the patched method, where C# cannot spell it.</summary>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class TargetAttribute : Attribute
{
    /// <param name="name">The name in metadata, such as <c>.ctor</c>.</param>
    public TargetAttribute(string name) { }
}

/// <summary>This type stands in for the target everywhere, under the target's name.</summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct | AttributeTargets.Interface, Inherited = false)]
public sealed class ReplaceAttribute : Attribute
{
    /// <param name="target">The type to replace.</param>
    public ReplaceAttribute(Type target) { }

    /// <param name="target">A reflection name with its assembly, for a type that C# cannot refer to.</param>
    public ReplaceAttribute(string target) { }
}

/// <summary>
/// This type is a Java class or interface. Its constructors, its fields and its methods without bodies are Java's,
/// with descriptors taken from their signatures. A property is a field.
/// </summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Interface, Inherited = false)]
public sealed class JavaClassAttribute : Attribute
{
    /// <param name="name">The binary name, such as <c>java.util.Map$Entry</c>.</param>
    public JavaClassAttribute(string name) { }
}

/// <summary>The member's name in Java, where it is not the one in C#. On an accessor, it names a method.</summary>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Property | AttributeTargets.Field, Inherited = false)]
public sealed class JavaNameAttribute : Attribute
{
    /// <param name="name">The name of the method or field.</param>
    public JavaNameAttribute(string name) { }
}

/// <summary>
/// On the JVM this static method is a Java method, whatever body or <c>DllImport</c> it has for .NET. If its first
/// parameter is named <c>self</c>, the Java method is an instance method of that object.
/// </summary>
[AttributeUsage(AttributeTargets.Method, Inherited = false)]
public sealed class JavaMethodAttribute : Attribute
{
    /// <param name="javaClass">The binary name of the class that has the method.</param>
    /// <param name="name">The method's name.</param>
    public JavaMethodAttribute(string javaClass, string name) { }

    /// <summary>Whether the method belongs to an interface.</summary>
    public bool Interface { get; set; }
}

/// <summary>On the JVM this static field or property is a static Java field.</summary>
[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property, Inherited = false)]
public sealed class JavaFieldAttribute : Attribute
{
    /// <param name="javaClass">The binary name of the class that has the field.</param>
    /// <param name="name">The field's name.</param>
    public JavaFieldAttribute(string javaClass, string name) { }
}

/// <summary>When a bound member throws this Java class or a subclass, .NET code sees the given exception.</summary>
[AttributeUsage(AttributeTargets.Assembly, AllowMultiple = true)]
public sealed class MapExceptionAttribute : Attribute
{
    /// <param name="javaClass">The binary name of a subclass of <c>Throwable</c>.</param>
    /// <param name="exception">It needs a constructor of a message and an inner exception, or of a message.</param>
    public MapExceptionAttribute(string javaClass, Type exception) { }
}
