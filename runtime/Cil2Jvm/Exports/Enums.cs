namespace Cil2Jvm.Exports;

/// <summary>The constants of an enum's class.</summary>
static class Enums
{
    /// <summary>The constant with the box's value if there is one, so that <c>==</c> works on members.</summary>
    public static object Canonical(object box) => MembersOf(box).get(box) ?? box;

    /// <param name="example">Any value of the enum.</param>
    public static object Named(object example, string name) => MembersOf(example).get(name) ?? throw Jvm.Throw(
        new JIllegalArgumentException("No constant " + Jvm.As<JObject>(example).getClass().getName() + "." + name));

    static JConcurrentHashMap MembersOf(object box) =>
        Jvm.As<JConcurrentHashMap>(Members.Instance.get(Jvm.As<JObject>(box).getClass()));

    /// <summary>By value, and by name.</summary>
    [Untyped]
    sealed class Members : JClassValue
    {
        public static readonly Members Instance = new();

        public override object computeValue(JClass key)
        {
            var members = new JConcurrentHashMap();
            JavaArray<JField> fields = key.getFields();
            for (int index = 0; index < fields.Length; index++)
            {
                if (fields[index].getType() == key && fields[index].get(null) is { } member)
                {
                    members.putIfAbsent(member, member);
                    members.putIfAbsent(fields[index].getName(), member);
                }
            }

            return members;
        }
    }
}
