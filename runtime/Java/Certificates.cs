namespace Java;

[JavaClass("java/io/ByteArrayInputStream")]
sealed class JByteArrayInputStream : JInputStream
{
    public extern JByteArrayInputStream(JavaArray<sbyte> bytes);
}

[JavaClass("java/security/cert/CertificateFactory")]
sealed class JCertificateFactory
{
    public static extern JCertificateFactory getInstance(string type);
    public extern JCertificate generateCertificate(JInputStream encoded);
    public extern JCertPath generateCertPath(JList certificates);
}

[JavaClass("java/security/cert/Certificate")]
class JCertificate
{
    public extern JavaArray<sbyte> getEncoded();
    public extern JPublicKey getPublicKey();
    public extern void verify(JPublicKey key);
}

[JavaClass("java/security/cert/X509Certificate")]
sealed class JX509Certificate : JCertificate
{
    public extern JX500Principal getIssuerX500Principal();
    public extern JX500Principal getSubjectX500Principal();
}

[JavaClass("java/security/Principal")]
interface JPrincipal;

[JavaClass("javax/security/auth/x500/X500Principal")]
sealed class JX500Principal : JPrincipal
{
    public extern JavaArray<sbyte> getEncoded();
}

[JavaClass("java/security/cert/CertPath")]
sealed class JCertPath;

[JavaClass("java/security/cert/TrustAnchor")]
sealed class JTrustAnchor
{
    public extern JTrustAnchor(JX509Certificate certificate, JavaArray<sbyte>? nameConstraints);
}

[JavaClass("java/security/cert/CertPathValidator")]
sealed class JCertPathValidator
{
    public static extern JCertPathValidator getInstance(string algorithm);
    public extern JCertPathChecker getRevocationChecker();
    public extern JCertPathResult validate(JCertPath path, JCertPathParameters parameters);
}

[JavaClass("java/security/cert/CertPathValidatorResult")]
interface JCertPathResult;

[JavaClass("java/security/cert/CertPathParameters")]
interface JCertPathParameters;

[JavaClass("java/security/cert/CertPathChecker")]
interface JCertPathChecker;

[JavaClass("java/security/cert/PKIXCertPathChecker")]
sealed class JPkixChecker : JCertPathChecker;

[JavaClass("java/security/cert/PKIXParameters")]
sealed class JPkixParameters : JCertPathParameters
{
    public extern JPkixParameters(JSet anchors);
    public extern void addCertPathChecker(JPkixChecker checker);
    public extern void setDate(JDate date);
    public extern void setPolicyQualifiersRejected(bool rejects);
    public extern void setRevocationEnabled(bool isEnabled);
}

[JavaClass("java/security/cert/CertPathValidatorException")]
sealed class JCertPathException : Exception
{
    public extern int getIndex();
    public extern JCertPathReason getReason();
}

[JavaClass("java/security/cert/CertPathValidatorException$Reason")]
interface JCertPathReason;

[JavaClass("java/security/KeyStore")]
sealed class JKeyStore;

[JavaClass("java/security/spec/PKCS8EncodedKeySpec")]
sealed class JPkcs8KeySpec : JKeySpec
{
    public extern JPkcs8KeySpec(JavaArray<sbyte> encoded);
}
