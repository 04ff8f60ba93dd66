namespace Java;

[JavaClass("java/lang/management/ManagementFactory")]
static class JManagementFactory
{
    public static extern JThreadMXBean getThreadMXBean();
}

[JavaClass("java/lang/management/ThreadMXBean")]
interface JThreadMXBean;

[JavaClass("com/sun/management/ThreadMXBean")]
interface JAllocationCounters
{
    JavaArray<long> getAllThreadIds();
    long getCurrentThreadAllocatedBytes();
    JavaArray<long> getThreadAllocatedBytes(JavaArray<long> threads);
}
