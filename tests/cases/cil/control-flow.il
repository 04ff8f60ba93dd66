// What C# cannot say about control: jmp, tail., fault blocks, irreducible loops and values that cross branches.
.assembly extern mscorlib { }
.assembly App { }

.class Program extends [mscorlib]System.Object
{
  .method static void Print(int32 number) { ldarg.0 call void [mscorlib]System.Console::WriteLine(int32) ret }
  .method static void Say(string text) { ldarg.0 call void [mscorlib]System.Console::WriteLine(string) ret }

  .method static int32 Subtract(int32 left, int32 right) { ldarg.0 ldarg.1 sub ret }
  .method static int32 Jump(int32 left, int32 right) { ldc.i4 50 starg 0 jmp int32 Program::Subtract(int32, int32) }

  .method static int32 Count(int32 rest, int32 total)
  {
    ldarg.0 brtrue more
    ldarg.1 ret
  more:
    ldarg.0 ldc.i4.1 sub ldarg.1 ldc.i4.3 add
    tail. call int32 Program::Count(int32, int32)
    ret
  }

  .method static int32 Indirect(int32 rest)
  {
    ldarg.0 brtrue more
    ldc.i4.7 ret
  more:
    ldarg.0 ldc.i4.1 sub
    ldftn int32 Program::Indirect(int32)
    tail. calli int32(int32)
    ret
  }

  // The loop has two ways in, and its total stays on the stack.
  .method static int32 Irreducible(int32 rest)
  {
    ldc.i4.1
    ldarg.0 ldc.i4.1 and brtrue second
  first:
    ldc.i4.3 mul
  second:
    ldarg.0 add
    ldarg.0 ldc.i4.1 sub dup starg 0 brtrue first
    ret
  }

  .method static void Fault(bool throws)
  {
    .try
    {
      .try
      {
        ldarg.0 brfalse quiet
        ldstr "a string, not an exception" throw
      quiet:
        leave done
      }
      fault { ldstr "fault" call void Program::Say(string) endfinally }
    }
    filter { pop ldstr "filter" call void Program::Say(string) ldc.i4.1 endfilter }
    { pop ldstr "handler" call void Program::Say(string) leave done }
  done:
    ret
  }

  .method static int32 Switch(int32 index)
  {
    ldc.i4 100
    ldarg.0 switch (zero, one)
    neg ret
  zero:
    ldc.i4.1 add
  one:
    ldc.i4.2 mul ret
  }

  .method static void Main()
  {
    .entrypoint
    ldc.i4.1 ldc.i4.8 call int32 Program::Jump(int32, int32) call void Program::Print(int32)
    ldc.i4 3000000 ldc.i4.0 call int32 Program::Count(int32, int32) call void Program::Print(int32)
    ldc.i4 3000000 call int32 Program::Indirect(int32) call void Program::Print(int32)
    ldc.i4.5 call int32 Program::Irreducible(int32) call void Program::Print(int32)
    ldc.i4.6 call int32 Program::Irreducible(int32) call void Program::Print(int32)
    ldc.i4.0 call void Program::Fault(bool)
    ldc.i4.1 call void Program::Fault(bool)
    ldc.i4.0 call int32 Program::Switch(int32) call void Program::Print(int32)
    ldc.i4.1 call int32 Program::Switch(int32) call void Program::Print(int32)
    ldc.i4.m1 call int32 Program::Switch(int32) call void Program::Print(int32)
    ret
  }
}
