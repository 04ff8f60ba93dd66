using System;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using Jobs;
using static System.Console;

WriteLine(await Worker.AddAsync(Task.Run(() => 1), () => Task.FromResult(2)));
await Worker.WaitAsync(1);
try { await Worker.FailAsync(); } catch (TimeoutException error) { WriteLine(error.Message); }
using var source = new CancellationTokenSource();
Task waiting = Worker.WaitAsync(-1, source.Token);
source.Cancel();
try { await waiting; } catch (OperationCanceledException) { WriteLine("cancelled"); }
WriteLine(await Worker.ObserveAsync(Task.FromCanceled(source.Token)));
WriteLine(await Worker.ObserveAsync(Task.FromException(new IOException())));

var output = new MemoryStream();
Worker.Shout(new MemoryStream("quiet"u8.ToArray()), output);
WriteLine(Encoding.UTF8.GetString(output.ToArray()));
Stream opened = Worker.Open();
WriteLine(opened.ReadByte() + " " + new StreamReader(opened).ReadToEnd());
var memory = new MemoryStream();
memory.Write([1, 2, 3]);
WriteLine(memory.Length);
