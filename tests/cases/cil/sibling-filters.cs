// An exception from a handler is not offered to the later clauses of the same try.
using System;

static class Program
{
    static bool Ask(string name, bool answer)
    {
        Console.WriteLine(name);
        return answer;
    }

    static void ThrowThroughFinally()
    {
        try { throw new InvalidOperationException(); }
        finally { Console.WriteLine("finally"); }
    }

    static void Main()
    {
        try
        {
            try { ThrowThroughFinally(); }
            catch (Exception) when (Ask("first", true)) { ThrowThroughFinally(); }
            catch (InvalidOperationException) when (Ask("second", true)) { }
            catch (Exception) { }
        }
        catch (Exception) when (Ask("outer", true)) { Console.WriteLine("handled"); }
    }
}
