using System.Globalization;
using System.Reflection;

namespace Cil2Jvm.Runtime;

// The conversion carries no metadata for members or attributes, so each of these says so rather than find nothing.
sealed partial class TypeObject
{
    public override Guid GUID => throw NoMembers();
    public override Module Module => throw NoMembers();
    public override ConstructorInfo[] GetConstructors(BindingFlags flags) => throw NoMembers();
    public override object[] GetCustomAttributes(bool inherit) => throw NoMembers();
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => throw NoMembers();
    public override EventInfo? GetEvent(string name, BindingFlags flags) => throw NoMembers();
    public override EventInfo[] GetEvents(BindingFlags flags) => throw NoMembers();
    public override FieldInfo? GetField(string name, BindingFlags flags) => throw NoMembers();
    public override FieldInfo[] GetFields(BindingFlags flags) => throw NoMembers();
    public override Type? GetInterface(string name, bool ignoreCase) => throw NoMembers();
    public override MemberInfo[] GetMembers(BindingFlags flags) => throw NoMembers();
    public override MethodInfo[] GetMethods(BindingFlags flags) => throw NoMembers();
    public override Type? GetNestedType(string name, BindingFlags flags) => throw NoMembers();
    public override Type[] GetNestedTypes(BindingFlags flags) => throw NoMembers();
    public override PropertyInfo[] GetProperties(BindingFlags flags) => throw NoMembers();
    public override bool IsDefined(Type attributeType, bool inherit) => throw NoMembers();

    public override object? InvokeMember(
        string name, BindingFlags flags, Binder? binder, object? target, object?[]? arguments, ParameterModifier[]? modifiers, CultureInfo? culture, string[]? names) =>
        throw NoMembers();

    protected override ConstructorInfo? GetConstructorImpl(
        BindingFlags flags, Binder? binder, CallingConventions convention, Type[] types, ParameterModifier[]? modifiers) => throw NoMembers();

    protected override MethodInfo? GetMethodImpl(
        string name, BindingFlags flags, Binder? binder, CallingConventions convention, Type[]? types, ParameterModifier[]? modifiers) => throw NoMembers();

    protected override PropertyInfo? GetPropertyImpl(
        string name, BindingFlags flags, Binder? binder, Type? result, Type[]? types, ParameterModifier[]? modifiers) => throw NoMembers();

    static Exception NoMembers() => Exceptions.Unsupported("it reflects over members or attributes");
}
