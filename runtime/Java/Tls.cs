namespace Java;

[JavaClass("javax/net/ssl/SSLContext")]
sealed class JSslContext
{
    public static extern JSslContext getDefault();
    public static extern JSslContext getInstance(string protocol);
    public extern void init(JavaArray<JKeyManager> keys, JavaArray<JTrustManager> trust, JSecureRandom? random);
    public extern JSslEngine createSSLEngine(string host, int port);
}

[JavaClass("javax/net/ssl/SSLEngine")]
sealed class JSslEngine
{
    public extern void beginHandshake();
    public extern void closeOutbound();
    public extern string? getApplicationProtocol();
    public extern JRunnable? getDelegatedTask();
    public extern JHandshakeStatus getHandshakeStatus();
    public extern JSslSession getSession();
    public extern JSslParameters getSSLParameters();
    public extern bool isInboundDone();
    public extern void setSSLParameters(JSslParameters parameters);
    public extern void setUseClientMode(bool isClient);
    public extern JSslResult unwrap(JByteBuffer source, JByteBuffer target);
    public extern JSslResult wrap(JByteBuffer source, JByteBuffer target);
}

[JavaClass("javax/net/ssl/SSLParameters")]
sealed class JSslParameters
{
    public extern void setApplicationProtocols(JavaArray<string> names);
    public extern void setEndpointIdentificationAlgorithm(string? algorithm);
    public extern void setProtocols(JavaArray<string> names);
    public extern void setServerNames(JList names);
    public extern void setWantClientAuth(bool wants);
}

[JavaClass("javax/net/ssl/SSLSession")]
interface JSslSession
{
    string getCipherSuite();
    JavaArray<JCertificate> getPeerCertificates();
    string getProtocol();
}

[JavaClass("javax/net/ssl/SSLEngineResult")]
sealed class JSslResult
{
    public extern int bytesConsumed();
    public extern int bytesProduced();
}

[JavaClass("javax/net/ssl/SSLEngineResult$HandshakeStatus")]
sealed class JHandshakeStatus
{
    public static extern JHandshakeStatus NEED_UNWRAP { get; }
    public static extern JHandshakeStatus NEED_WRAP { get; }
}

[JavaClass("javax/net/ssl/SSLPeerUnverifiedException")]
sealed class JPeerUnverifiedException : Exception;

[JavaClass("javax/net/ssl/SNIServerName")]
class JServerName;

[JavaClass("javax/net/ssl/SNIHostName")]
sealed class JHostName : JServerName
{
    public extern JHostName(JavaArray<sbyte> name);
}

[JavaClass("javax/net/ssl/TrustManagerFactory")]
sealed class JTrustManagerFactory
{
    public static extern string getDefaultAlgorithm();
    public static extern JTrustManagerFactory getInstance(string algorithm);
    public extern JavaArray<JTrustManager> getTrustManagers();
    public extern void init(JKeyStore? store);
}

[JavaClass("javax/net/ssl/TrustManager")]
interface JTrustManager;

[JavaClass("javax/net/ssl/X509TrustManager")]
interface JX509TrustManager : JTrustManager
{
    void checkClientTrusted(JavaArray<JX509Certificate> chain, string keyType);
    void checkServerTrusted(JavaArray<JX509Certificate> chain, string keyType);
    JavaArray<JX509Certificate> getAcceptedIssuers();
}

[JavaClass("javax/net/ssl/KeyManager")]
interface JKeyManager;

/// <summary>An engine calls only these of its methods.</summary>
[JavaClass("javax/net/ssl/X509ExtendedKeyManager")]
abstract class JX509KeyManager : JKeyManager
{
    public abstract string? chooseEngineClientAlias(
        JavaArray<string> types, JavaArray<JPrincipal>? issuers, JSslEngine e);
    public abstract string? chooseEngineServerAlias(string type, JavaArray<JPrincipal>? issuers, JSslEngine engine);
    public abstract JavaArray<JX509Certificate> getCertificateChain(string alias);
    public abstract JPrivateKey getPrivateKey(string alias);
}
