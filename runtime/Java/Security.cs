namespace Java;

[JavaClass("java/security/MessageDigest")]
sealed class JMessageDigest
{
    public static extern JMessageDigest getInstance(string algorithm);
    public extern object clone();
    public extern JavaArray<sbyte> digest();
    public extern int getDigestLength();
    public extern void reset();
    public extern void update(JavaArray<sbyte> bytes, int start, int count);
}

[JavaClass("javax/crypto/Mac")]
sealed class JMac
{
    public static extern JMac getInstance(string algorithm);
    public extern object clone();
    public extern JavaArray<sbyte> doFinal();
    public extern int getMacLength();
    public extern void init(JKey key);
    public extern void reset();
    public extern void update(JavaArray<sbyte> bytes, int start, int count);
}

[JavaClass("javax/crypto/Cipher")]
sealed class JCipher
{
    public const int Encrypt = 1, Decrypt = 2;

    public static extern JCipher getInstance(string transformation);
    public extern JavaArray<sbyte> doFinal(JavaArray<sbyte> input, int start, int count);
    public extern void init(int direction, JKey key, JAlgorithmParameterSpec? parameters);
    public extern JavaArray<sbyte>? update(JavaArray<sbyte> input, int start, int count);
    public extern void updateAAD(JavaArray<sbyte> associatedData);
}

[JavaClass("java/security/Signature")]
sealed class JSignature
{
    public static extern JSignature getInstance(string algorithm);
    public extern void initSign(JPrivateKey key);
    public extern void initVerify(JPublicKey key);
    public extern JavaArray<sbyte> sign();
    public extern void update(JavaArray<sbyte> data);
    public extern bool verify(JavaArray<sbyte> signature);
}

[JavaClass("javax/crypto/KeyAgreement")]
sealed class JKeyAgreement
{
    public static extern JKeyAgreement getInstance(string algorithm);
    public extern JKey? doPhase(JKey key, bool isLast);
    public extern JavaArray<sbyte> generateSecret();
    public extern void init(JKey key);
}

[JavaClass("java/security/KeyFactory")]
sealed class JKeyFactory
{
    public static extern JKeyFactory getInstance(string algorithm);
    public extern JPrivateKey generatePrivate(JKeySpec specification);
    public extern JPublicKey generatePublic(JKeySpec specification);
}

[JavaClass("java/security/KeyPairGenerator")]
sealed class JKeyPairGenerator
{
    public static extern JKeyPairGenerator getInstance(string algorithm);
    public extern JKeyPair generateKeyPair();
    public extern void initialize(int bits);
}

[JavaClass("java/security/KeyPair")]
sealed class JKeyPair
{
    public extern JPrivateKey getPrivate();
    public extern JPublicKey getPublic();
}

[JavaClass("java/security/AlgorithmParameters")]
sealed class JAlgorithmParameters
{
    public static extern JAlgorithmParameters getInstance(string algorithm);
    public extern JAlgorithmParameterSpec getParameterSpec(JClass kind);
    public extern void init(JAlgorithmParameterSpec specification);
}

[JavaClass("java/security/Key")]
interface JKey;

[JavaClass("java/security/PrivateKey")]
interface JPrivateKey : JKey;

[JavaClass("java/security/PublicKey")]
interface JPublicKey : JKey;

[JavaClass("java/security/interfaces/RSAPublicKey")]
interface JRsaPublicKey : JPublicKey
{
    JBigInteger getModulus();
    JBigInteger getPublicExponent();
}

[JavaClass("java/security/interfaces/RSAPrivateCrtKey")]
interface JRsaPrivateKey : JPrivateKey
{
    JBigInteger getCrtCoefficient();
    JBigInteger getPrimeExponentP();
    JBigInteger getPrimeExponentQ();
    JBigInteger getPrimeP();
    JBigInteger getPrimeQ();
    JBigInteger getPrivateExponent();
}

[JavaClass("java/security/interfaces/ECPublicKey")]
interface JEcPublicKey : JPublicKey
{
    JEcPoint getW();
}

[JavaClass("java/security/interfaces/ECPrivateKey")]
interface JEcPrivateKey : JPrivateKey
{
    JBigInteger getS();
}

[JavaClass("java/security/spec/KeySpec")]
interface JKeySpec;

[JavaClass("java/security/spec/AlgorithmParameterSpec")]
interface JAlgorithmParameterSpec;

[JavaClass("javax/crypto/spec/SecretKeySpec")]
sealed class JSecretKeySpec : JKey
{
    public extern JSecretKeySpec(JavaArray<sbyte> key, string algorithm);
}

[JavaClass("javax/crypto/spec/IvParameterSpec")]
sealed class JIvParameterSpec : JAlgorithmParameterSpec
{
    public extern JIvParameterSpec(JavaArray<sbyte> vector);
}

[JavaClass("javax/crypto/spec/GCMParameterSpec")]
sealed class JGcmParameterSpec : JAlgorithmParameterSpec
{
    public extern JGcmParameterSpec(int tagBits, JavaArray<sbyte> nonce);
}

[JavaClass("javax/crypto/spec/OAEPParameterSpec")]
sealed class JOaepParameterSpec : JAlgorithmParameterSpec
{
    public extern JOaepParameterSpec(
        string digest, string maskFunction, JAlgorithmParameterSpec maskParameters, JLabelSource label);
}

[JavaClass("javax/crypto/spec/PSource")]
class JLabelSource;

[JavaClass("javax/crypto/spec/PSource$PSpecified")]
sealed class JLabel : JLabelSource
{
    public static extern JLabel DEFAULT { get; }
}

[JavaClass("java/security/spec/MGF1ParameterSpec")]
sealed class JMgf1ParameterSpec : JAlgorithmParameterSpec
{
    public extern JMgf1ParameterSpec(string digest);
}

[JavaClass("java/security/spec/RSAPublicKeySpec")]
sealed class JRsaPublicKeySpec : JKeySpec
{
    public extern JRsaPublicKeySpec(JBigInteger modulus, JBigInteger exponent);
}

[JavaClass("java/security/spec/RSAPrivateCrtKeySpec")]
sealed class JRsaPrivateKeySpec : JKeySpec
{
    public extern JRsaPrivateKeySpec(JBigInteger modulus, JBigInteger exponent, JBigInteger d, JBigInteger p,
        JBigInteger q, JBigInteger dp, JBigInteger dq, JBigInteger inverseQ);
}

[JavaClass("java/security/spec/ECGenParameterSpec")]
sealed class JEcGenParameterSpec : JAlgorithmParameterSpec
{
    public extern JEcGenParameterSpec(string curve);
}

[JavaClass("java/security/spec/ECParameterSpec")]
sealed class JEcParameterSpec : JAlgorithmParameterSpec
{
    public extern JEllipticCurve getCurve();
    public extern JEcPoint getGenerator();
    public extern JBigInteger getOrder();
}

[JavaClass("java/security/spec/EllipticCurve")]
sealed class JEllipticCurve
{
    public extern JBigInteger getA();
    public extern JBigInteger getB();
    public extern JEcField getField();
}

[JavaClass("java/security/spec/ECField")]
interface JEcField;

[JavaClass("java/security/spec/ECFieldFp")]
sealed class JEcPrimeField : JEcField
{
    public extern JBigInteger getP();
}

[JavaClass("java/security/spec/ECPoint")]
sealed class JEcPoint
{
    public extern JEcPoint(JBigInteger x, JBigInteger y);
    public extern JBigInteger getAffineX();
    public extern JBigInteger getAffineY();
}

[JavaClass("java/security/spec/ECPublicKeySpec")]
sealed class JEcPublicKeySpec : JKeySpec
{
    public extern JEcPublicKeySpec(JEcPoint point, JEcParameterSpec curve);
}

[JavaClass("java/security/spec/ECPrivateKeySpec")]
sealed class JEcPrivateKeySpec : JKeySpec
{
    public extern JEcPrivateKeySpec(JBigInteger secret, JEcParameterSpec curve);
}

[JavaClass("java/security/GeneralSecurityException")]
sealed class JGeneralSecurityException : Exception;

[JavaClass("javax/crypto/AEADBadTagException")]
sealed class JBadTagException : Exception;
