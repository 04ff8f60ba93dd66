global using System;
global using System.Runtime.CompilerServices;
global using Cil2Jvm;
global using Cil2Jvm.Runtime;
global using Java;
global using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cil2Jvm;

/// <summary>
/// Each public method of this static class is the body of the target's method with the same name and signature. A
/// first parameter named <c>self</c> is <c>this</c>. A method without a target fails the build.
/// </summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class PatchAttribute : Attribute
{
    public PatchAttribute(Type target) { }

    /// <param name="target">A reflection name with its assembly, for a type that the overlay does not reference.</param>
    public PatchAttribute(string target) { }
}

/// <summary>The name of the patched method, where C# cannot spell it.</summary>
[AttributeUsage(AttributeTargets.Method)]
sealed class TargetAttribute : Attribute
{
    public TargetAttribute(string name) { }
}

/// <summary>This type stands in for the target everywhere, under the target's name.</summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct)]
sealed class ReplaceAttribute : Attribute
{
    public ReplaceAttribute(Type target) { }
}

/// <summary>The class's real base, which C# does not let it name.</summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class ExtendsAttribute : Attribute
{
    public ExtendsAttribute(Type target) { }
}

/// <summary>Instances have no runtime type, so that runtime types can be made of them. They never reach other code.</summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class UntypedAttribute : Attribute;

/// <summary>
/// This static method runs once, in a JVM class initialiser, and HotSpot treats its result as a constant. It must give
/// an object that is not a JVM array, and run none of the program's code.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
sealed class ConstantAttribute : Attribute;

/// <summary>The field is set before anything reads it and never again, so the compiler reads it once.</summary>
[AttributeUsage(AttributeTargets.Field)]
sealed class SetOnceAttribute : Attribute;

/// <summary>
/// This type is a Java class or interface. Its methods and constructors are Java's, with descriptors taken from their
/// signatures, and a static property is a static field.
/// </summary>
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Interface)]
sealed class JavaClassAttribute : Attribute
{
    public JavaClassAttribute(string internalName) { }
}

/// <summary>The method's name in Java, where it is not the one in C#.</summary>
[AttributeUsage(AttributeTargets.Method)]
sealed class JavaNameAttribute : Attribute
{
    public JavaNameAttribute(string name) { }
}
