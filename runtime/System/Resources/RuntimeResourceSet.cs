using System.Resources;

namespace Cil2Jvm.Overlay;

/// <summary>
/// The original reads strings and other objects in one method, so a library with messages would bring in the code for
/// dates, decimals, streams and types found by name.
/// </summary>
[Patch(typeof(RuntimeResourceSet))]
static class RuntimeResourceSetPatch
{
    public static string? GetString(RuntimeResourceSet self, string key) => GetString(self, key, ignoreCase: false);

    public static string? GetString(RuntimeResourceSet self, string key, bool ignoreCase)
    {
        ArgumentNullException.ThrowIfNull(key);
        if (self is not { _defaultReader: { } reader, _resCache: { } cache })
        {
            throw new ObjectDisposedException(null, SR.ObjectDisposed_ResourceSet);
        }

        lock (cache)
        {
            if (cache.TryGetValue(key, out ResourceLocator known) && known.Value is string cached)
            {
                return cached;
            }

            int position = reader.FindPosForResource(key);
            if (position < 0)
            {
                return ignoreCase ? FindIgnoringCase(reader, key) : null;
            }

            string? text = reader.LoadString(position);
            cache[key] = new ResourceLocator(position, text);
            return text;
        }
    }

    static string? FindIgnoringCase(ResourceReader reader, string key)
    {
        for (int index = 0; index < reader._numResources; index++)
        {
            if (reader.AllocateStringForNameIndex(index, out int position).Equals(key, StringComparison.OrdinalIgnoreCase))
            {
                return reader.LoadString(position);
            }
        }

        return null;
    }
}
