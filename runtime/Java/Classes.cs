namespace Java;

partial class JClass
{
    public extern string descriptorString();
    public extern JavaArray<JMethod> getDeclaredMethods();
    public extern JavaArray<JField> getFields();
    public extern JClass? getSuperclass();
    public extern bool isInterface();
}

partial class JField
{
    public extern object? get(object? owner);
    public extern string getName();
    public extern JClass getType();
}

[JavaClass("java/lang/reflect/Method")]
sealed class JMethod
{
    public extern string getName();
    public extern JavaArray<JClass> getParameterTypes();
    public extern object? invoke(object? receiver, JavaArray<object?>? arguments);
}
