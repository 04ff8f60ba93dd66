namespace Cil2Jvm.Overlay;

// The originals compare and copy code addresses; see Delegates for what the fields hold here.

[Patch(typeof(Delegate))]
static class DelegatePatch
{
    public static bool InternalEqualTypes(object left, object right) => Types.Of(left) == Types.Of(right);

    public static bool Equals(Delegate self, object? other) => other is Delegate that
        && Jvm.As<JObject>(self).getClass() == Jvm.As<JObject>(that).getClass()
        && InternalEqualTypes(self, that) && self._target == that._target && self._methodBase == that._methodBase;

    public static int GetHashCode(Delegate self) => Types.Of(self).Hash + 33 * JSystem.identityHashCode(self._target);

    public static object? GetTarget(Delegate self) => self._target;
}

[Patch(typeof(MulticastDelegate))]
static class MulticastDelegatePatch
{
    public static bool Equals(MulticastDelegate self, object? other) => DelegatePatch.Equals(self, other)
        && (self._invocationList == null || self.InvocationListEquals(Jvm.As<MulticastDelegate>(other)));

    public static int GetHashCode(MulticastDelegate self) => DelegatePatch.GetHashCode(Last(self));

    public static object? GetTarget(MulticastDelegate self) => Last(self)._target;

    public static MulticastDelegate NewMulticastDelegate(MulticastDelegate self, object[] invocationList, int invocationCount, bool isMulticast)
    {
        MulticastDelegate created = Jvm.As<MulticastDelegate>(Delegates.NewMulticast(Types.Of(self)));
        (created._invocationList, created._invocationCount) = (invocationList, invocationCount);
        JVarHandle.releaseFence();
        return created;
    }

    static Delegate Last(MulticastDelegate self) =>
        self._invocationList == null ? self : Jvm.As<Delegate>(Delegates.InvocationAt(self, Delegates.InvocationCount(self) - 1));
}
