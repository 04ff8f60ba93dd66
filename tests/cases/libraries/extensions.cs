// references: sdk:Microsoft.Extensions.DependencyInjection.dll sdk:Microsoft.Extensions.DependencyInjection.Abstractions.dll sdk:Microsoft.Extensions.Configuration.dll sdk:Microsoft.Extensions.Configuration.Abstractions.dll sdk:Microsoft.Extensions.Configuration.Binder.dll sdk:Microsoft.Extensions.Options.dll sdk:Microsoft.Extensions.Options.ConfigurationExtensions.dll sdk:Microsoft.Extensions.Primitives.dll sdk:Microsoft.Extensions.Logging.dll sdk:Microsoft.Extensions.Logging.Abstractions.dll sdk:Microsoft.Extensions.Logging.Configuration.dll sdk:Microsoft.Extensions.Logging.Console.dll
// Wires an application with Microsoft.Extensions: injection of open generics, bound configuration, options and logging.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Microsoft.Extensions.Configuration;
using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Logging;
using Microsoft.Extensions.Options;

class Settings
{
    public Uri Address { get; set; }
    public TimeSpan Timeout { get; set; }
    public DayOfWeek? Day { get; set; }
    public decimal[] Rates { get; set; }
    public Dictionary<string, Limit> Limits { get; set; }
    public IReadOnlySet<string> Ports { get; set; }
}

record Limit(int Low, long High = 9);

interface IStore<T> { T Blank { get; } }

class Store<T>(ILogger<Store<T>> log) : IStore<T>, IAsyncDisposable
{
    public T Blank => default;

    public async ValueTask DisposeAsync()
    {
        await Task.Yield();
        log.LogWarning("Closing a store of {Type}", typeof(T).Name);
    }
}

class Worker(IStore<Uri> addresses, IOptions<Settings> options, [FromKeyedServices("b")] string label, int attempts = 4)
{
    public override string ToString() => $"{addresses.Blank == null} {options.Value.Address} {label} {attempts}";
}

class Egg(Hen hen) { public Hen Hen => hen; }

class Hen(Egg egg) { public Egg Egg => egg; }

static class Program
{
    static async Task Main()
    {
        IConfigurationRoot configuration = new ConfigurationBuilder().AddInMemoryCollection(new Dictionary<string, string>
        {
            ["App:Address"] = "https://example.org/a b", ["app:timeout"] = "00:00:45", ["App:Day"] = "friday", ["App:Rates:0"] = "1.50",
            ["App:Rates:1"] = "2", ["App:Limits:x:Low"] = "1", ["App:Ports:0"] = "80", ["Bad:Timeout"] = "soon",
        }).Build();
        var services = new ServiceCollection();
        services.AddLogging(logging => logging.AddJsonConsole(json => json.IncludeScopes = true).SetMinimumLevel(LogLevel.Debug));
        services.Configure<Settings>(configuration.GetSection("App")).AddScoped(typeof(IStore<>), typeof(Store<>)).AddTransient<Worker>();
        services.AddKeyedSingleton("a", "first").AddKeyedSingleton("b", "second").AddSingleton<Egg>().AddSingleton<Hen>();
        var lines = new List<string>();
        await using (ServiceProvider provider = services.BuildServiceProvider(validateScopes: true))
        {
            for (int round = 0; round < 4; round++)
            {
                await using AsyncServiceScope scope = provider.CreateAsyncScope();
                lines.Add($"{scope.ServiceProvider.GetRequiredService<Worker>()} {ActivatorUtilities.CreateInstance<Worker>(scope.ServiceProvider, round)}");
            }

            Settings settings = provider.GetRequiredService<IOptionsMonitor<Settings>>().CurrentValue;
            lines.Add($"{settings.Timeout} {settings.Day} {settings.Rates.Sum()} {settings.Limits["x"]} {settings.Ports?.Single()}");
            ILogger log = provider.GetRequiredService<ILoggerFactory>().CreateLogger("main");
            using (log.BeginScope("order {Id}", 17))
            {
                log.LogInformation(new EventId(3), "{Count,5:N1} of {Items}", 2.25, new[] { 1, 2 });
            }

            lines.Add(Failure(() => provider.GetService<Egg>()));
            lines.Add(Failure(() => provider.GetService<IStore<string>>()));
            lines.Add(Failure(() => configuration.GetSection("Bad").Get<Settings>()));
        }

        lines.ForEach(Console.WriteLine);
        Console.WriteLine(configuration.GetDebugView());
    }

    static string Failure(Func<object> action)
    {
        try
        {
            return "no failure: " + action();
        }
        catch (InvalidOperationException error)
        {
            return error.Message;
        }
    }
}
