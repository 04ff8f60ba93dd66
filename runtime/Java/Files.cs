namespace Java;

[JavaClass("java/lang/Number")]
abstract partial class JNumber
{
    public extern long longValue();
}

[JavaClass("java/util/Iterator")]
interface JIterator
{
    bool hasNext();
    object next();
    void remove();
}

[JavaClass("java/net/URI")]
sealed class JUri
{
    public static extern JUri create(string text);
    public extern string getPath();
}

[JavaClass("java/net/URL")]
sealed class JUrl
{
    public extern string getProtocol();
    public extern JUri toURI();
}

[JavaClass("java/security/ProtectionDomain")]
sealed class JProtectionDomain
{
    public extern JCodeSource? getCodeSource();
}

[JavaClass("java/security/CodeSource")]
sealed class JCodeSource
{
    public extern JUrl? getLocation();
}

[JavaClass("java/nio/ByteBuffer")]
class JByteBuffer
{
    public static extern JByteBuffer wrap(JavaArray<sbyte> array, int start, int count);
    public static extern JByteBuffer allocate(int capacity);
    public extern JavaArray<sbyte> array();
    public extern int capacity();
    public extern JByteBuffer clear();
    public extern JByteBuffer compact();
    public extern JByteBuffer flip();
    public extern JByteBuffer get(JavaArray<sbyte> target, int start, int count);
    public extern sbyte get(int index);
    public extern long getLong(int index);
    public extern int limit();
    public extern JByteBuffer limit(int limit);
    public extern JByteBuffer order(JByteOrder order);
    public extern int position();
    public extern JByteBuffer position(int position);
    public extern JByteBuffer put(JByteBuffer source);
    public extern JByteBuffer put(int index, sbyte value);
    public extern JByteBuffer putInt(int index, int value);
    public extern JByteBuffer putLong(int index, long value);
    public extern int remaining();
}

[JavaClass("java/nio/channels/FileChannel")]
sealed class JFileChannel
{
    public static extern JFileChannel open(JPath path, JSet options, JavaArray<JFileAttribute> attributes);
    public extern void close();
    public extern void force(bool metadata);
    public extern JMappedBuffer map(JMapMode mode, long position, long size);
    public extern long position();
    public extern JFileChannel position(long position);
    public extern int read(JByteBuffer buffer);
    public extern int read(JByteBuffer buffer, long position);
    public extern long size();
    public extern JFileChannel truncate(long size);
    public extern JFileLock? tryLock(long position, long size, bool isShared);
    public extern int write(JByteBuffer buffer);
    public extern int write(JByteBuffer buffer, long position);
}

[JavaClass("java/nio/channels/FileLock")]
sealed class JFileLock
{
    public extern long position();
    public extern void release();
    public extern long size();
}

[JavaClass("java/util/HashSet")]
sealed class JHashSet
{
    public extern JHashSet();
    public extern bool add(object item);
}

[JavaClass("java/nio/file/Path")]
interface JPath
{
    JPath? getFileName();
    int getNameCount();
    bool isAbsolute();
    JWatchKey register(JWatchService service, JavaArray<JWatchKind> kinds);
    JPath resolve(JPath other);
    JPath subpath(int start, int end);
    JPath toRealPath(JavaArray<JLinkOption> options);
    JUri toUri();
}

[JavaClass("java/nio/file/Paths")]
static class JPaths
{
    public static extern JPath get(JUri location);
}

[JavaClass("java/nio/file/Files")]
static class JFiles
{
    public static extern JPath createDirectory(JPath path, JavaArray<JFileAttribute> attributes);
    public static extern JPath createFile(JPath path, JavaArray<JFileAttribute> attributes);
    public static extern JPath createLink(JPath link, JPath existing);
    public static extern JPath createSymbolicLink(JPath link, JPath target, JavaArray<JFileAttribute> attributes);
    public static extern void delete(JPath path);
    public static extern bool exists(JPath path, JavaArray<JLinkOption> options);
    public static extern JFileStore getFileStore(JPath path);
    public static extern bool isExecutable(JPath path);
    public static extern bool isReadable(JPath path);
    public static extern bool isWritable(JPath path);
    public static extern JPath move(JPath source, JPath target, JavaArray<JCopyOption> options);
    public static extern JDirectoryStream newDirectoryStream(JPath path);
    public static extern JMap readAttributes(JPath path, string names, JavaArray<JLinkOption> options);
    public static extern JPath readSymbolicLink(JPath link);
    public static extern JPath setAttribute(JPath path, string name, object value, JavaArray<JLinkOption> options);
}

[JavaClass("java/nio/file/DirectoryStream")]
interface JDirectoryStream
{
    void close();
    JIterator iterator();
}

[JavaClass("java/nio/file/CopyOption")]
interface JCopyOption;

[JavaClass("java/nio/file/LinkOption")]
sealed class JLinkOption
{
    public static extern JLinkOption NOFOLLOW_LINKS { get; }
}

[JavaClass("java/nio/file/StandardCopyOption")]
sealed class JStandardCopyOption : JCopyOption
{
    public static extern JStandardCopyOption ATOMIC_MOVE { get; }
}

[JavaClass("java/nio/file/StandardOpenOption")]
sealed class JStandardOpenOption
{
    public static extern JStandardOpenOption CREATE { get; }
    public static extern JStandardOpenOption CREATE_NEW { get; }
    public static extern JStandardOpenOption READ { get; }
    public static extern JStandardOpenOption SYNC { get; }
    public static extern JStandardOpenOption TRUNCATE_EXISTING { get; }
    public static extern JStandardOpenOption WRITE { get; }
}

[JavaClass("java/nio/file/attribute/FileAttribute")]
interface JFileAttribute;

[JavaClass("java/nio/file/attribute/FileTime")]
sealed class JFileTime
{
    public static extern JFileTime from(JInstant instant);
    public extern JInstant toInstant();
}

[JavaClass("java/nio/file/attribute/PosixFilePermissions")]
static class JPosixFilePermissions
{
    public static extern JFileAttribute asFileAttribute(JSet permissions);
    public static extern JSet fromString(string permissions);
}

[JavaClass("java/lang/Boolean")]
sealed class JBoolean
{
    public static extern JBoolean valueOf(bool value);
    public extern bool booleanValue();
}
