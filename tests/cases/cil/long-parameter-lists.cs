// Each struct is passed as sixteen of the JVM's 255 parameter slots.
using System;

struct Wide { public long A, B, C, D; public double E, F, G, H; }

delegate string Summary(string label, float scale,
        Wide p0, Wide p1, Wide p2, Wide p3, Wide p4, Wide p5, Wide p6, Wide p7, Wide p8, Wide p9, Wide p10, Wide p11,
        Wide p12, Wide p13, Wide p14, Wide p15, Wide p16, Wide p17);

interface ISummer
{
    string Sum(string label, float scale,
        Wide p0, Wide p1, Wide p2, Wide p3, Wide p4, Wide p5, Wide p6, Wide p7, Wide p8, Wide p9, Wide p10, Wide p11,
        Wide p12, Wide p13, Wide p14, Wide p15, Wide p16, Wide p17);
}

class Summer : ISummer
{
    public string Sum(string label, float scale,
        Wide p0, Wide p1, Wide p2, Wide p3, Wide p4, Wide p5, Wide p6, Wide p7, Wide p8, Wide p9, Wide p10, Wide p11,
        Wide p12, Wide p13, Wide p14, Wide p15, Wide p16, Wide p17) => label + (p0.A + p9.D + p17.H) * scale;
}

static class Program
{
    static Wide Make(int seed) => new() { A = seed, D = seed * 3, H = seed / 4.0 };

    static void Main()
    {
        ISummer summer = new Summer();
        Summary both = summer.Sum;
        both += both;
        Console.WriteLine(both("sum ", 1.5f,
        Make(0), Make(1), Make(2), Make(3), Make(4), Make(5), Make(6), Make(7), Make(8), Make(9), Make(10), Make(11),
        Make(12), Make(13), Make(14), Make(15), Make(16), Make(17)));
    }
}
