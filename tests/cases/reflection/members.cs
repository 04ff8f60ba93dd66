// What reflection shows of types, members, parameters, attributes and assemblies, and how it reports misuse.
using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

[assembly: Tag("whole", Kinds = [typeof(Dictionary<string, int[]>), typeof(int[,])])]

[AttributeUsage(AttributeTargets.All, Inherited = true)]
class TagAttribute(object value) : Attribute
{
    public object Value => value;
    public Type[] Kinds { get; set; }
    public override string ToString() => $"{value}:{value?.GetType().Name} {string.Join("|", (object[])Kinds ?? [])}";
}

[AttributeUsage(AttributeTargets.All, Inherited = false)]
class LocalAttribute<T> : Attribute;

enum Size : byte { Small = 1, [Description("very big")] Large = 200 }

interface IShape { double Area { get; } T Pick<T>(T value); }

[Tag(Size.Large), Local<int>, Serializable]
abstract class Figure : IShape
{
    public static int Count = 3;
    protected internal volatile int corners;
    public abstract double Area { get; }
    [Tag(1.5f)] public virtual string Label { get; set; } = "figure";
    public string Secret { get; private set; }
    public event EventHandler Changed;
    [Tag(null)] public virtual void Grow([Tag('c')] in int by) => Changed?.Invoke(this, EventArgs.Empty);
    T IShape.Pick<T>(T value) => value;
    void Hidden() { }
}

class Square : Figure
{
    public const Size Usual = Size.Large;
    public static readonly string Kind = "square";
    public long Side { get; init; }
    public override double Area => Side * Side;
    public override string Label => "square";
    public int this[int row, string column] { get => row; set { } }
    public override void Grow(in int by) => base.Grow(by);
    public void Defaults(decimal price = 1.5m, Size? size = Size.Small, string text = null, Size plain = Size.Large, params int[] rest) { }
    public static TOut Map<TIn, TOut>(List<TIn> items) where TIn : Figure, IComparable<TOut>, new() where TOut : struct => default;
    public void Twice(int value) { }
    public void Twice(string value) { }
}

class Node<T> where T : Node<T> { public Node<T> Next; public T[] Items; public class Inner<U>; }

static class Program
{
    const BindingFlags All = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static void Show<T>(string label, IEnumerable<T> items) => Console.WriteLine($"{label}: {string.Join("; ", items)}");

    static void Fails(Action action)
    {
        try
        {
            action();
            Console.WriteLine("no error");
        }
        catch (Exception error)
        {
            Console.WriteLine($"{error.GetType().Name}: {error.Message}");
        }
    }

    static void Main()
    {
        Type square = typeof(Square);
        Show("members", square.GetMembers().Select(member => $"{member.MemberType} {member.DeclaringType.Name} {member}"));
        Show("hidden", square.GetMembers(All).Except(square.GetMembers()).Select(member => member.Name).Order(StringComparer.Ordinal));
        Show("flattened", square.GetFields(All | BindingFlags.FlattenHierarchy));
        Show("prefix", square.GetMember("get_*").Select(member => member.Name));
        Console.WriteLine($"accessors: {square.GetProperty("Secret").CanWrite} {square.GetProperty("Label").CanWrite}");
        Console.WriteLine($"base: {square.GetMethod("Grow").GetBaseDefinition().DeclaringType} {square.GetMethod("GetType").ReflectedType}");
        Show("modifiers", square.GetProperty("Side").SetMethod.ReturnParameter.GetRequiredCustomModifiers());
        Show("volatile", square.GetField("corners", All).GetRequiredCustomModifiers());
        Show("defaults", square.GetMethod("Defaults").GetParameters().Select(p => $"{p} {p.HasDefaultValue} {p.DefaultValue}"));
        Console.WriteLine($"constant: {square.GetField("Usual").GetValue(null)} {square.GetField("Usual").GetRawConstantValue()}");
        Show("map", square.GetInterfaceMap(typeof(IShape)).TargetMethods.Select(method => $"{method.DeclaringType}.{method.Name}"));

        MethodInfo map = square.GetMethod("Map");
        Type first = map.GetGenericArguments()[0];
        Console.WriteLine($"parameter: {first.BaseType} {first.GenericParameterAttributes} {first.DeclaringMethod == map} {first.FullName}");
        Show("constraints", first.GetGenericParameterConstraints());
        Console.WriteLine($"own type: {typeof(Node<>).GetField("Next").FieldType == typeof(Node<>)} {typeof(Node<>).GetField("Items")}");
        Console.WriteLine($"nested: {typeof(Node<>).GetNestedTypes()[0]} {typeof(Node<>).IsVisible} {typeof(List<int>[]).IsVisible}");

        Show("type attributes", square.GetCustomAttributes(true));
        Show("own attributes", typeof(Figure).GetCustomAttributes(false).Select(attribute => attribute.GetType().Name));
        Show("property attributes", Attribute.GetCustomAttributes(square.GetProperty("Label")));
        Show("method attributes", square.GetMethod("Grow").GetCustomAttributes<TagAttribute>());
        Show("parameter attributes", square.GetMethod("Grow").GetParameters()[0].GetCustomAttributes<TagAttribute>());
        Show("data", typeof(Figure).GetCustomAttributesData());
        Show("assembly", Assembly.GetExecutingAssembly().GetCustomAttributes<TagAttribute>());
        Console.WriteLine("description: " + typeof(Size).GetField("Large").GetCustomAttribute<DescriptionAttribute>().Description);
        Console.WriteLine($"attribute equality: {new TagAttribute(1).Equals(new TagAttribute(1))} {new TagAttribute(1).Equals(new TagAttribute(2))}");

        Show("types", Assembly.GetEntryAssembly().GetTypes().Where(type => !type.Name.Contains('<')).Select(type => type.FullName));
        Console.WriteLine($"by name: {Type.GetType("System.Collections.Generic.List`1[[Square, App]][]")} {Type.GetType("Nothing") == null}");
        Console.WriteLine($"forwarded: {Type.GetType("System.Version, mscorlib")} {Type.GetType("sQUARE", true, true)}");
        Console.WriteLine($"round trip: {Type.GetType(typeof(Dictionary<Size, Square>).AssemblyQualifiedName)}");
        Console.WriteLine($"current: {MethodBase.GetCurrentMethod()} {square.Module.Name} {square.Assembly.GetName().Name}");
        Console.WriteLine($"blank: {((Figure)RuntimeHelpers.GetUninitializedObject(square)).Secret == null}");
        Console.WriteLine($"converter: {TypeDescriptor.GetConverter(typeof(Size)).ConvertFromInvariantString("Large")}");
        Show("descriptors", TypeDescriptor.GetProperties(new Square { Side = 2 }).Cast<PropertyDescriptor>().Select(p => p.Name));

        Fails(() => square.GetMethod("Twice"));
        Fails(() => square.GetMethod("Twice", [typeof(int)]).Invoke(null, [1]));
        Fails(() => square.GetMethod("Twice", [typeof(int)]).Invoke("text", [1]));
        Fails(() => square.GetMethod("Twice", [typeof(int)]).Invoke(new Square(), [1L]));
        Fails(() => square.GetMethod("Twice", [typeof(int)]).Invoke(new Square(), []));
        Fails(() => map.Invoke(null, [null]));
        Fails(() => map.MakeGenericMethod(typeof(int)));
        Fails(() => square.GetField("Usual").SetValue(null, Size.Small));
        Fails(() => square.GetProperty("Area").SetValue(new Square(), 1.0));
        Fails(() => Activator.CreateInstance(typeof(Figure)));
        Fails(() => Activator.CreateInstance(typeof(IShape)));
        Fails(() => Activator.CreateInstance(typeof(List<>)));
        Fails(() => Activator.CreateInstance(square, 1));
        Fails(() => square.MakeGenericType(typeof(int)));
    }
}
