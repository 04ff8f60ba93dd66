// Prints doubles, floats and halves with a fixed number of decimals: ties, carries, tiny and huge values, and random ones.
using System;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

static class Program
{
    static void Main()
    {
        double[] edges = [0.5, 1.5, 2.5, 0.125, 0.375, 2.25, 0.005, 0.0051, 0.995, 9.9999, 99.5, 1e-19, 4.5e15, 9.1e18, 1e300, -0.045, double.Epsilon];
        foreach (double edge in edges)
        {
            Console.WriteLine($"{edge:F0} {edge:F1} {edge:F2} {edge:N3} {edge:P1} {edge:F18} {edge:F19} {(float)edge:F2} {(Half)edge:F3} {edge:E3} {edge:G17} {edge:C}");
        }

        var random = new Random(7);
        for (int decimals = 0; decimals <= 20; decimals++)
        {
            var text = new StringBuilder();
            foreach (int round in Enumerable.Range(0, 4000))
            {
                double value = Math.ScaleB(round % 2 == 0 ? random.NextDouble() : random.Next(4096), random.Next(-24, 60));
                text.Append(value.ToString("F" + decimals)).Append(((float)value).ToString("N" + decimals));
            }

            Console.WriteLine(Convert.ToHexString(MD5.HashData(Encoding.ASCII.GetBytes(text.ToString()))));
        }
    }
}
