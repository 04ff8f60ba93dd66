// What C# cannot say about data: block operations, prefixes, arrays with lower bounds, and loose function pointers.
.assembly extern mscorlib { }
.assembly App { }

.class sequential sealed Pair extends [mscorlib]System.ValueType { .field public int32 First .field public int32 Second }

.class Animal extends [mscorlib]System.Object
{
  .method public specialname rtspecialname instance void .ctor() { ldarg.0 call instance void [mscorlib]System.Object::.ctor() ret }
  .method public newslot virtual instance string Sound() { ldstr "silence" ret }
}

.class Dog extends Animal
{
  .method public specialname rtspecialname instance void .ctor() { ldarg.0 call instance void Animal::.ctor() ret }
  .method public virtual instance string Sound() { ldstr "bark" ret }
}

.class Program extends [mscorlib]System.Object
{
  .field static native int saved

  .method static void Print(int64 number) { ldarg.0 call void [mscorlib]System.Console::WriteLine(int64) ret }
  .method static void Say(string text) { ldarg.0 call void [mscorlib]System.Console::WriteLine(string) ret }
  .method static string Left() { ldstr "left" ret }
  .method static string Right() { ldstr "right" ret }

  .method static void Blocks()
  {
    .locals init (uint8* bytes, valuetype Pair pair, valuetype Pair copy)
    ldc.i4 16 localloc stloc.0
    ldloc.0 ldc.i4 0x1AB ldc.i4 16 initblk
    ldloc.0 ldc.i4.3 add ldc.i4 0x01020304 unaligned. 1 volatile. stind.i4
    ldloc.0 ldc.i4.1 add unaligned. 1 ldind.i8 call void Program::Print(int64)
    ldloca pair ldloc.0 sizeof Pair cpblk
    ldloca copy ldloca pair cpobj Pair
    ldloc copy ldfld int32 Pair::Second conv.i8 call void Program::Print(int64)
    ldloc copy box Pair dup unbox Pair ldc.i4.5 stfld int32 Pair::First
    unbox.any Pair ldfld int32 Pair::First conv.i8 call void Program::Print(int64)
    ret
  }

  .method static void Numbers()
  {
    .locals init (int8 small, float32 single)
    ldc.i4 0x180 stloc small ldloc small conv.i8 call void Program::Print(int64)
    ldc.i4.m1 conv.u ldc.i4.m1 add conv.i8 call void Program::Print(int64)
    ldc.r8 16777217.0 stloc single ldloc single conv.i8 call void Program::Print(int64)
    ldc.i8 -1 conv.r.un ldc.r8 4096.0 div ckfinite conv.ovf.i8 call void Program::Print(int64)
    .try { ldc.r8 1.0 ldc.r8 0.0 div ckfinite pop leave done }
    catch [mscorlib]System.ArithmeticException
    { callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType() callvirt instance string [mscorlib]System.Object::ToString() call void Program::Say(string) leave done }
  done:
    ret
  }

  .method static void Bounds()
  {
    ldc.i4.m1 ldc.i4.3 ldc.i4 10 ldc.i4.2 newobj instance void int64[,]::.ctor(int32, int32, int32, int32)
    dup ldc.i4.m1 ldc.i4 11 ldc.i8 42 call instance void int64[,]::Set(int32, int32, int64)
    ldc.i4.m1 ldc.i4 11 call instance int64& int64[,]::Address(int32, int32) ldind.i8 call void Program::Print(int64)
    ldc.i4.1 newarr [mscorlib]System.String dup ldc.i4.0 ldstr "covariant" stelem.ref
    ldc.i4.0 readonly. ldelema [mscorlib]System.Object
    constrained. [mscorlib]System.Object callvirt instance string [mscorlib]System.Object::ToString() call void Program::Say(string)
    ldc.i4.1 ldc.i4.1 newobj instance void string[,]::.ctor(int32, int32)
    ldc.i4.0 ldc.i4.0 readonly. call instance object& object[,]::Address(int32, int32) pop
    ret
  }

  .method static void Call(object target, native int pointer)
  {
    ldarg.0 ldarg.1 newobj instance void class [mscorlib]System.Func`1<string>::.ctor(object, native int)
    callvirt instance !0 class [mscorlib]System.Func`1<string>::Invoke() call void Program::Say(string)
    ret
  }

  .method static void Pointers(bool left)
  {
    .locals init (class Animal animal)
    newobj instance void Dog::.ctor() stloc.0
    ldloc.0 dup ldvirtftn instance string Animal::Sound() calli instance string() call void Program::Say(string)
    ldloc.0 ldvirtftn instance string Animal::Sound() stsfld native int Program::saved
    ldloc.0 ldsfld native int Program::saved call void Program::Call(object, native int)
    ldloc.0 ldftn instance string Animal::Sound() call void Program::Call(object, native int)
    ldnull
    ldarg.0 brtrue first
    ldftn string Program::Right() br chosen
  first:
    ldftn string Program::Left()
  chosen:
    call void Program::Call(object, native int)
    ret
  }

  .method static void Main()
  {
    .entrypoint
    call void Program::Blocks()
    call void Program::Numbers()
    call void Program::Bounds()
    ldc.i4.0 call void Program::Pointers(bool)
    ldc.i4.1 call void Program::Pointers(bool)
    ret
  }
}
