namespace Java;

partial class JClass
{
    public extern JClass arrayType();
    public extern JClass? getComponentType();
    public extern JavaArray<JType> getGenericInterfaces();
    public extern JType? getGenericSuperclass();
    public extern string getSimpleName();
    public extern JavaArray<JTypeVariable> getTypeParameters();
    public extern bool isInstance(object? value);
}

[JavaClass("java/lang/reflect/Type")]
interface JType;

[JavaClass("java/lang/reflect/TypeVariable")]
interface JTypeVariable;

[JavaClass("java/lang/reflect/ParameterizedType")]
interface JParameterizedType
{
    JavaArray<JType> getActualTypeArguments();
    JType getRawType();
}

[JavaClass("java/lang/reflect/GenericArrayType")]
interface JGenericArrayType
{
    JType getGenericComponentType();
}

[JavaClass("java/lang/reflect/WildcardType")]
interface JWildcardType
{
    JavaArray<JType> getLowerBounds();
    JavaArray<JType> getUpperBounds();
}
