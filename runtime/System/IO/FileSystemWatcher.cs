extern alias Watcher;

using System.Collections.Generic;
using System.IO;
using System.Threading;
using Watcher::System.IO;

namespace Cil2Jvm.Overlay;

/// <summary>The originals use inotify.</summary>
[Patch("System.IO.FileSystemWatcher, System.IO.FileSystem.Watcher")]
static class FileSystemWatcherPatch
{
    public static void StartRaisingEvents(FileSystemWatcher self)
    {
        if (!self.IsSuspended() && self._cancellation == null)
        {
            var watch = new FolderWatch(self);
            self._cancellation = new CancellationTokenSource();
            self._cancellation.Token.UnsafeRegister(static watch => ((FolderWatch)watch!).Stop(), watch);
            new Thread(watch.Run) { IsBackground = true, Name = ".NET File Watcher" }.Start();
        }

        self._enabled = true;
    }
}

/// <summary>
/// Raises one watcher's events from Java's watch service. That reports a rename as a deletion and a creation, so the
/// entries' identities are remembered, to pair them again.
/// </summary>
sealed class FolderWatch
{
    /// <summary>How long the second half of a rename is waited for.</summary>
    const int PairingMilliseconds = 20;

    const NotifyFilters Names = NotifyFilters.FileName | NotifyFilters.DirectoryName;

    /// <summary>As on .NET, a watcher that nothing else refers to is collected.</summary>
    readonly WeakReference<FileSystemWatcher> owner;
    readonly JWatchService service;
    readonly string root;
    readonly bool isRecursive;
    readonly NotifyFilters filters;

    /// <summary>Names are relative to the root, and a folder's is empty or ends in a slash.</summary>
    readonly Dictionary<object, Folder> folders = [];

    (string Name, Entry Entry)? deleted;
    volatile bool isStopped;

    public FolderWatch(FileSystemWatcher watcher)
    {
        (owner, root) = (new(watcher), Path.GetFullPath(watcher.Path).TrimEnd('/') + "/");
        (isRecursive, filters) = (watcher.IncludeSubdirectories, watcher.NotifyFilter);
        try
        {
            service = JFileSystems.getDefault().newWatchService();
            Register("", false);
        }
        catch (JavaException failure)
        {
            service?.close();
            throw new IOException($"Cannot watch '{root}': {failure.Thrown.getMessage()}", failure);
        }
    }

    FileSystemWatcher? Owner => !isStopped && owner.TryGetTarget(out FileSystemWatcher? watcher) ? watcher : null;

    public void Stop()
    {
        isStopped = true;
        service.close();
    }

    public void Run()
    {
        try
        {
            while (true)
            {
                JWatchKey? key =
                    deleted == null ? service.take() : service.poll(PairingMilliseconds, JTimeUnit.MILLISECONDS);
                Guard(key == null ? FlushDeletion : () => Drain(key));
            }
        }
        catch (JClosedWatchServiceException)
        {
            // The watcher has been stopped.
        }
    }

    static Entry? Look(string path) => Interop.Sys.LStat(path, out Interop.Sys.FileStatus status) < 0
        ? null
        : (status.Mode & FileMetadata.TypeMask) == FileMetadata.Directory
            ? new Entry(true, status.Ino, 0, 0)
            : new Entry(false, status.Ino, status.MTime, status.MTimeNsec);

    /// <summary>As on .NET, what a handler throws goes to the error event.</summary>
    void Guard(Action step)
    {
        try
        {
            step();
        }
        catch (Exception failure)
        {
            Owner?.OnError(new ErrorEventArgs(failure));
        }
    }

    /// <param name="isNew">The folder's entries were made too soon to be seen, so they are reported now.</param>
    void Register(string name, bool isNew)
    {
        JavaArray<JWatchKind> kinds =
            new(3) { [0] = JWatchKinds.ENTRY_CREATE, [1] = JWatchKinds.ENTRY_DELETE, [2] = JWatchKinds.ENTRY_MODIFY };
        var folder = new Folder(name, []);
        folders[HostPaths.Resolve(root + name).register(service, kinds)] = folder;
        foreach (string path in Directory.GetFileSystemEntries(root + name))
        {
            if (Look(path) is { } entry)
            {
                Add(folder, Path.GetFileName(path), entry, isNew);
            }
        }
    }

    void Add(Folder folder, string name, Entry entry, bool isNew)
    {
        folder.Entries[name] = entry;
        if (isNew)
        {
            Raise(WatcherChangeTypes.Created, folder.Name + name, entry);
        }

        try
        {
            if (isRecursive && entry.IsFolder)
            {
                Register(folder.Name + name + "/", isNew);
            }
        }
        catch (Exception failure) when (failure is JavaException or IOException or UnauthorizedAccessException)
        {
            if (Directory.Exists(root + folder.Name + name))
            {
                Owner?.OnError(
                    new ErrorEventArgs(new IOException($"Cannot watch '{root}{folder.Name}{name}'.", failure)));
            }
        }
    }

    void Drain(JWatchKey key)
    {
        JList events = key.pollEvents();
        bool isValid = key.reset();
        for (int index = 0; index < events.size() && folders.TryGetValue(key, out Folder? folder); index++)
        {
            var change = Jvm.As<JWatchEvent>(events.get(index));
            Guard(() => Handle(folder, change));
        }

        if (!isValid)
        {
            folders.Remove(key);
        }
    }

    void Handle(Folder folder, JWatchEvent change)
    {
        if (change.kind() == JWatchKinds.OVERFLOW)
        {
            Owner?.NotifyInternalBufferOverflowEvent();
            return;
        }

        string name = HostPaths.FromJava(Jvm.As<JPath>(change.context())), whole = folder.Name + name;
        Entry? known = folder.Entries.GetValueOrDefault(name), now = Look(root + whole);
        if (change.kind() == JWatchKinds.ENTRY_CREATE && deleted is var (oldName, entry) && entry == now)
        {
            deleted = null;
            Add(folder, name, entry, false);
            if (Wants(entry))
            {
                Owner?.NotifyRenameEventArgs(WatcherChangeTypes.Renamed, whole, oldName);
            }

            return;
        }

        FlushDeletion();
        if (change.kind() == JWatchKinds.ENTRY_DELETE)
        {
            folder.Entries.Remove(name);
            deleted = (whole, known ?? Entry.Vanished);
        }
        else if (change.kind() == JWatchKinds.ENTRY_MODIFY)
        {
            folder.Entries[name] = now ?? known ?? Entry.Vanished;
            Raise(WatcherChangeTypes.Changed, whole, Entry.Vanished);
        }
        else if (known == null || known.Node != now?.Node)
        {
            Add(folder, name, now ?? Entry.Vanished, true);
        }
    }

    void FlushDeletion()
    {
        if (deleted is var (name, entry))
        {
            deleted = null;

            // A folder that was moved away would go on reporting under its old name.
            foreach ((object key, Folder folder) in entry.IsFolder ? folders : [])
            {
                if (folder.Name.StartsWith(name + "/", StringComparison.Ordinal) && folders.Remove(key))
                {
                    Jvm.As<JWatchKey>(key).cancel();
                }
            }

            Raise(WatcherChangeTypes.Deleted, name, entry);
        }
    }

    bool Wants(Entry entry) =>
        (filters & (entry.IsFolder ? NotifyFilters.DirectoryName : NotifyFilters.FileName)) != 0;

    void Raise(WatcherChangeTypes type, string name, Entry entry)
    {
        if (type == WatcherChangeTypes.Changed ? (filters & ~Names) != 0 : Wants(entry))
        {
            Owner?.NotifyFileSystemEventArgs(type, name);
        }
    }

    sealed record Folder(string Name, Dictionary<string, Entry> Entries);

    /// <summary>A new file may get a deleted one's node, but not its time as well.</summary>
    sealed record Entry(bool IsFolder, long Node, long Seconds, long Nanoseconds)
    {
        /// <summary>One that was gone before it could be looked at.</summary>
        public static readonly Entry Vanished = new(false, -1, 0, 0);
    }
}
