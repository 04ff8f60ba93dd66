extern alias CryptographyLibrary;

using CryptographyLibrary::Microsoft.Win32.SafeHandles;
using CryptographyLibrary::System.Security.Cryptography;
using Native = CryptographyLibrary::Interop;

namespace Cil2Jvm.Overlay;

[Patch(typeof(AesGcm))]
static class AesGcmPatch
{
    public static void ImportKey(AesGcm self, ReadOnlySpan<byte> key) =>
        self._ctxHandle = AuthenticatedCipher.Open("AES/GCM/NoPadding", "AES", key);

    public static void EncryptCore(AesGcm self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> plaintext,
        Span<byte> ciphertext, Span<byte> tag, ReadOnlySpan<byte> associatedData) =>
        AuthenticatedCipher.Of(self._ctxHandle)
            .Encrypt(Parameters(nonce, tag), plaintext, ciphertext, tag, associatedData);

    public static void DecryptCore(AesGcm self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> tag, Span<byte> plaintext, ReadOnlySpan<byte> associatedData) =>
        AuthenticatedCipher.Of(self._ctxHandle)
            .Decrypt(Parameters(nonce, tag), ciphertext, tag, plaintext, associatedData);

    static JGcmParameterSpec Parameters(ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> tag) =>
        new(tag.Length * 8, ByteRange.Copy(nonce));
}

[Patch(typeof(ChaCha20Poly1305))]
static class ChaCha20Poly1305Patch
{
    [Target(".cctor")]
    public static void Initialize() { }

    public static bool get_IsSupported() => true;

    public static void ImportKey(ChaCha20Poly1305 self, ReadOnlySpan<byte> key) =>
        self._ctxHandle = AuthenticatedCipher.Open("ChaCha20-Poly1305", "ChaCha20", key);

    public static void EncryptCore(ChaCha20Poly1305 self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> plaintext,
        Span<byte> ciphertext, Span<byte> tag, ReadOnlySpan<byte> associatedData) =>
        AuthenticatedCipher.Of(self._ctxHandle)
            .Encrypt(new JIvParameterSpec(ByteRange.Copy(nonce)), plaintext, ciphertext, tag, associatedData);

    public static void DecryptCore(ChaCha20Poly1305 self, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> tag, Span<byte> plaintext, ReadOnlySpan<byte> associatedData) =>
        AuthenticatedCipher.Of(self._ctxHandle)
            .Decrypt(new JIvParameterSpec(ByteRange.Copy(nonce)), ciphertext, tag, plaintext, associatedData);
}

/// <summary>The JDK has no such mode.</summary>
[Patch(typeof(AesCcm))]
static class AesCcmPatch
{
    public static bool get_IsSupported() => false;
}

[Patch(typeof(Native.Crypto))]
static class CipherHandlePatch
{
    public static void EvpCipherDestroy(nint context) => Handles.Free(context);
}

/// <summary>
/// Each message gets a new cipher, because the JDK's refuse a nonce that they have seen, even to decrypt.
/// </summary>
sealed class AuthenticatedCipher(string transformation, JKey key)
{
    public static SafeEvpCipherCtxHandle Open(string transformation, string algorithm, ReadOnlySpan<byte> key)
    {
        var handle = new SafeEvpCipherCtxHandle();
        handle.SetHandle(
            Handles.Add(new AuthenticatedCipher(transformation, new JSecretKeySpec(ByteRange.Copy(key), algorithm))));
        return handle;
    }

    public static AuthenticatedCipher Of(SafeEvpCipherCtxHandle handle)
    {
        object? cipher = Handles.Find(handle.DangerousGetHandle());
        ObjectDisposedException.ThrowIf(handle.IsClosed, handle);
        return (AuthenticatedCipher)cipher!;
    }

    public void Encrypt(JAlgorithmParameterSpec nonce, ReadOnlySpan<byte> plaintext, Span<byte> ciphertext,
        Span<byte> tag, ReadOnlySpan<byte> associatedData)
    {
        ReadOnlySpan<byte> both = Run(JCipher.Encrypt, nonce, plaintext, associatedData);
        both[..plaintext.Length].CopyTo(ciphertext);
        both[plaintext.Length..].CopyTo(tag);
    }

    public void Decrypt(JAlgorithmParameterSpec nonce, ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> tag,
        Span<byte> plaintext, ReadOnlySpan<byte> associatedData)
    {
        try
        {
            Run(JCipher.Decrypt, nonce, [.. ciphertext, .. tag], associatedData).CopyTo(plaintext);
        }
        catch (JBadTagException)
        {
            plaintext.Clear();
            throw new AuthenticationTagMismatchException();
        }
    }

    byte[] Run(
        int direction, JAlgorithmParameterSpec nonce, ReadOnlySpan<byte> input, ReadOnlySpan<byte> associatedData)
    {
        var (cipher, bytes) = (JCipher.getInstance(transformation), new ByteRange(input));
        cipher.init(direction, key, nonce);
        cipher.updateAAD(ByteRange.Copy(associatedData));
        return ByteRange.Wrap(cipher.doFinal(bytes.Array, bytes.Start, bytes.Length));
    }
}
