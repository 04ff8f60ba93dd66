namespace Java;

[JavaClass("java/nio/file/FileSystems")]
static class JFileSystems
{
    public static extern JFileSystem getDefault();
}

[JavaClass("java/nio/file/FileSystem")]
sealed class JFileSystem
{
    public extern JIterable getFileStores();
    public extern JWatchService newWatchService();
}

[JavaClass("java/nio/file/FileStore")]
sealed class JFileStore
{
    public extern long getTotalSpace();
    public extern long getUnallocatedSpace();
    public extern long getUsableSpace();
    public extern string name();
    public extern string type();
}

[JavaClass("java/nio/file/WatchService")]
interface JWatchService
{
    void close();
    JWatchKey? poll(long timeout, JTimeUnit unit);
    JWatchKey take();
}

[JavaClass("java/nio/file/WatchKey")]
interface JWatchKey
{
    void cancel();
    JList pollEvents();
    bool reset();
}

[JavaClass("java/nio/file/WatchEvent")]
interface JWatchEvent
{
    object context();
    JWatchKind kind();
}

[JavaClass("java/nio/file/WatchEvent$Kind")]
interface JWatchKind;

[JavaClass("java/nio/file/StandardWatchEventKinds")]
static class JWatchKinds
{
    public static extern JWatchKind ENTRY_CREATE { get; }
    public static extern JWatchKind ENTRY_DELETE { get; }
    public static extern JWatchKind ENTRY_MODIFY { get; }
    public static extern JWatchKind OVERFLOW { get; }
}

[JavaClass("java/nio/file/ClosedWatchServiceException")]
sealed class JClosedWatchServiceException : Exception;

[JavaClass("java/nio/channels/FileChannel$MapMode")]
sealed class JMapMode
{
    public static extern JMapMode PRIVATE { get; }
    public static extern JMapMode READ_ONLY { get; }
    public static extern JMapMode READ_WRITE { get; }
}

[JavaClass("java/nio/MappedByteBuffer")]
sealed class JMappedBuffer : JByteBuffer
{
    public extern JMappedBuffer force();
}
