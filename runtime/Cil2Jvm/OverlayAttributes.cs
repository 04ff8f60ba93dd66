global using System;
global using System.Runtime.CompilerServices;
global using Cil2Jvm;
global using Cil2Jvm.Runtime;
global using Java;
global using static System.Runtime.CompilerServices.MethodImplOptions;

namespace Cil2Jvm;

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
