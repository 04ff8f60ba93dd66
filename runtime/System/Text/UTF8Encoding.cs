using System.Text;

namespace Cil2Jvm.Overlay;

/// <summary>The JDK's codec gives the same result for well-formed text, and HotSpot compiles it to vector code.</summary>
[Patch(typeof(UTF8Encoding.UTF8EncodingSealed))]
static class Utf8Patch
{
    public static byte[] GetBytes(UTF8Encoding.UTF8EncodingSealed self, string s)
    {
        ArgumentNullException.ThrowIfNull(s);
        JavaArray<sbyte> encoded = Jvm.As<JString>(s).getBytes(JStandardCharsets.UTF_8);
        // The JDK writes a question mark for half a surrogate pair, where .NET writes U+FFFD.
        if (Jvm.As<JString>(new JString(encoded, 0, encoded.Length, JStandardCharsets.UTF_8)).equals(s))
        {
            return Jvm.As<byte[]>(Arrays.NewVector(Jvm.TypeOf<byte[]>(), encoded.Length, encoded));
        }

        var bytes = new byte[self.GetByteCount(s)];
        self.GetBytes(s, 0, s.Length, bytes, 0);
        return bytes;
    }

    public static string GetString(UTF8Encoding.UTF8EncodingSealed self, byte[] bytes)
    {
        ArgumentNullException.ThrowIfNull(bytes);
        var decoded = new JString(Jvm.As<JavaArray<sbyte>>(JvmArray.Of(bytes).Data), 0, bytes.Length, JStandardCharsets.UTF_8);
        // The two can differ in how many replacement characters a malformed sequence gives.
        return decoded.indexOf('\uFFFD', 0) < 0 ? Jvm.As<string>(decoded) : self.GetString(bytes, 0, bytes.Length);
    }
}
