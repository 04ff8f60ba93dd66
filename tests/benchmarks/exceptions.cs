// Benchmark: throws through frames with finally blocks and filters, and runs protected code that does not throw.
using System;
using System.Collections.Generic;

static class Program
{
    static long cleanups;

    static int Descend(int depth, int value)
    {
        try
        {
            return depth > 0 ? Descend(depth - 1, value) + 1 : value % 100 == 0 ? throw new ArgumentException("bad " + value) : value;
        }
        finally
        {
            cleanups++;
        }
    }

    static long Work()
    {
        long total = cleanups = 0;
        var known = new Dictionary<int, int>();
        for (int i = 0; i < 60_000; i++)
        {
            try
            {
                total += Descend(5, i) + (i % 201 == 0 ? known[i] : i % 301 == 0 ? int.Parse("x") : 0);
            }
            catch (ArgumentException error) when (error.Message.Length > 3)
            {
                total += error.Message.Length;
            }
            catch (SystemException)
            {
                total++;
            }
        }

        return total + cleanups;
    }

    static void Main() => Timing.Measure(Work);
}
