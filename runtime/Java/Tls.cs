namespace Java;

[JavaClass("javax/net/ssl/SSLContext")]
sealed class JSslContext
{
    public static extern JSslContext getDefault();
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
    public extern void setEndpointIdentificationAlgorithm(string algorithm);
    public extern void setProtocols(JavaArray<string> names);
}

[JavaClass("javax/net/ssl/SSLSession")]
interface JSslSession
{
    string getCipherSuite();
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
