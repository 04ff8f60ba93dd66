// An exception that a pool thread does not handle ends the program, after the event and without ProcessExit.
using System;
using System.Threading;

AppDomain.CurrentDomain.ProcessExit += (_, _) => Console.WriteLine("exit");
AppDomain.CurrentDomain.UnhandledException += (_, unhandled) =>
    Console.WriteLine($"{((Exception)unhandled.ExceptionObject).Message} {unhandled.IsTerminating}");
ThreadPool.QueueUserWorkItem(_ => throw new InvalidOperationException("from the pool"));
Thread.Sleep(Timeout.Infinite);
