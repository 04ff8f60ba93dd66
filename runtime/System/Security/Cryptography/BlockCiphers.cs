extern alias CryptographyLibrary;

using CryptographyLibrary::System.Security.Cryptography;

namespace Cil2Jvm.Overlay;

[Patch(typeof(AesImplementation))]
static class AesPatch
{
    public static nint GetAlgorithm(int keySize, int feedback, CipherMode cipherMode) =>
        BlockCipher.Handle(BlockCipher.Family.Aes, cipherMode, feedback);
}

[Patch(typeof(DesImplementation))]
static class DesPatch
{
    public static nint GetAlgorithm(CipherMode cipherMode, int feedbackSize) =>
        BlockCipher.Handle(BlockCipher.Family.Des, cipherMode, feedbackSize * 8);
}

[Patch(typeof(TripleDesImplementation))]
static class TripleDesPatch
{
    public static nint GetAlgorithm(CipherMode cipherMode, int feedbackSize) =>
        BlockCipher.Handle(BlockCipher.Family.TripleDes, cipherMode, feedbackSize * 8);
}

[Patch(typeof(RC2Implementation))]
static class Rc2Patch
{
    public static nint GetAlgorithm(CipherMode cipherMode) =>
        BlockCipher.Handle(BlockCipher.Family.Rc2, cipherMode, 0);
}

/// <summary>A cipher without padding, which .NET's own code adds and removes.</summary>
[Replace(typeof(OpenSslCipherLite))]
sealed class BlockCipher : ILiteSymmetricCipher
{
    readonly JCipher cipher;
    readonly JKey secret;
    readonly int direction;
    readonly bool takesVector;

    public BlockCipher(nint algorithm, int blockSizeInBytes, int paddingSizeInBytes, ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> iv, bool encrypting)
    {
        var (family, mode, feedback) =
            ((Family)(algorithm >> 16), (CipherMode)(byte)(algorithm >> 8), (byte)algorithm);
        string name =
            family switch { Family.Aes => "AES", Family.Des => "DES", Family.TripleDes => "DESede", _ => "RC2" };
        string chaining =
            mode switch { CipherMode.ECB => "ECB", CipherMode.CBC => "CBC", _ => feedback == 8 ? "CFB8" : "CFB" };
        secret = new JSecretKeySpec(ByteRange.Copy(key), name);
        cipher = JCipher.getInstance(name + "/" + chaining + "/NoPadding");
        (direction, takesVector) = (encrypting ? JCipher.Encrypt : JCipher.Decrypt, mode != CipherMode.ECB);
        (BlockSizeInBytes, PaddingSizeInBytes) = (blockSizeInBytes, paddingSizeInBytes);
        Reset(iv);
    }

    public enum Family { Aes, Des, TripleDes, Rc2 }

    public int BlockSizeInBytes { get; }

    public int PaddingSizeInBytes { get; }

    public static nint Handle(Family family, CipherMode mode, int feedbackBits) =>
        mode is CipherMode.ECB or CipherMode.CBC || mode == CipherMode.CFB && feedbackBits != 0
            ? (int)family << 16 | (int)mode << 8 | (byte)feedbackBits
            : throw new NotSupportedException();

    public int Transform(ReadOnlySpan<byte> input, Span<byte> output)
    {
        var bytes = new ByteRange(input);
        return cipher.update(bytes.Array, bytes.Start, bytes.Length) is { } result
            ? ByteRange.CopyOut(result, output)
            : 0;
    }

    public int TransformFinal(ReadOnlySpan<byte> input, Span<byte> output)
    {
        var bytes = new ByteRange(input);
        try
        {
            return ByteRange.CopyOut(cipher.doFinal(bytes.Array, bytes.Start, bytes.Length), output);
        }
        catch (JGeneralSecurityException error)
        {
            throw CryptographicErrors.From(error);
        }
    }

    public void Reset(ReadOnlySpan<byte> iv)
    {
        try
        {
            cipher.init(direction, secret, takesVector ? new JIvParameterSpec(ByteRange.Copy(iv)) : null);
        }
        catch (JGeneralSecurityException error)
        {
            throw CryptographicErrors.From(error);
        }
    }

    public void Dispose() { }
}
