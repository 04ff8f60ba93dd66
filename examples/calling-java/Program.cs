using System;
using System.Text;
using Cil2Jvm;

[assembly: MapException("java.security.NoSuchAlgorithmException", typeof(NotSupportedException))]

MessageDigest digest = MessageDigest.GetInstance("SHA-256");
byte[] hash = digest.Digest(Encoding.UTF8.GetBytes("abc"));
Console.WriteLine($"{digest.Algorithm}: {Convert.ToHexString(hash)}");

try
{
    MessageDigest.GetInstance("ROT13");
}
catch (NotSupportedException failure)
{
    Console.WriteLine(failure.Message);
}

[JavaClass("java.security.MessageDigest")]
sealed class MessageDigest
{
    public extern string Algorithm { [JavaName("getAlgorithm")] get; }

    [JavaName("getInstance")]
    public static extern MessageDigest GetInstance(string algorithm);

    [JavaName("digest")]
    public extern byte[] Digest(byte[] input);
}
