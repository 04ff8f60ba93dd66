// A native integer's constructors, called on a variable and on a field.
using System;

static unsafe class Program
{
    static UIntPtr size;

    static void Main(string[] arguments)
    {
        IntPtr number = IntPtr.Zero, address = IntPtr.Zero;
        byte* text = stackalloc byte[] { 66, 69, 0 };
        if (arguments.Length == 0)
        {
            number = new IntPtr(-7L);
            address = new IntPtr(text);
            size = new UIntPtr(9u);
        }

        Console.WriteLine($"{number} {size} {new string((sbyte*)address)}");
    }
}
