namespace Java;

[JavaClass("java/util/zip/Deflater")]
sealed class JDeflater
{
    public const int NoFlush = 0, SyncFlush = 2;

    public extern JDeflater(int level, bool isRaw);
    public extern int deflate(JavaArray<sbyte> output, int start, int count, int flush);
    public extern void end();
    public extern void finish();
    public extern bool finished();
    public extern long getBytesRead();
    public extern void setInput(JavaArray<sbyte> input, int start, int count);
    public extern void setStrategy(int strategy);
}

[JavaClass("java/util/zip/Inflater")]
sealed class JInflater
{
    public extern JInflater(bool isRaw);
    public extern void end();
    public extern bool finished();
    public extern long getBytesWritten();
    public extern int getRemaining();
    public extern int inflate(JavaArray<sbyte> output, int start, int count);
    public extern bool needsDictionary();
    public extern void setInput(JavaArray<sbyte> input, int start, int count);
}

[JavaClass("java/util/zip/CRC32")]
sealed class JCrc32
{
    public extern JCrc32();
    public extern long getValue();
    public extern void reset();
    public extern void update(int value);
    public extern void update(JavaArray<sbyte> bytes, int start, int count);
}

[JavaClass("java/util/zip/DataFormatException")]
sealed class JDataFormatException : Exception;
