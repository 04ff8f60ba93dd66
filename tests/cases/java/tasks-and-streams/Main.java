import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jobs.Worker;
import jobs.dotnet.system.TimeoutException;
import jobs.dotnet.system.io.MemoryStream;
import jobs.dotnet.system.io.Stream;
import jobs.dotnet.system.threading.CancellationTokenSource;

public class Main {
  public static void main(String[] args) throws IOException {
    System.out.println(
        Worker.addAsync(
                CompletableFuture.supplyAsync(() -> 1), () -> CompletableFuture.completedFuture(2))
            .join());
    Worker.waitAsync(1).join();
    try {
      Worker.failAsync().join();
    } catch (CompletionException error) {
      System.out.println(((TimeoutException) error.getCause()).getMessage());
    }
    try (CancellationTokenSource source = new CancellationTokenSource()) {
      CompletableFuture<Void> waiting = Worker.waitAsync(-1, source.getToken());
      source.cancel();
      waiting.join();
    } catch (CancellationException expected) {
      System.out.println("cancelled");
    }
    CompletableFuture<Void> pending = new CompletableFuture<>();
    CompletableFuture<String> observed = Worker.observeAsync(pending);
    pending.cancel(false);
    System.out.println(observed.join());
    System.out.println(
        Worker.observeAsync(CompletableFuture.failedFuture(new IOException())).join());

    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Worker.shout(Stream.of(new ByteArrayInputStream("quiet".getBytes(UTF_8))), Stream.of(output));
    System.out.println(output.toString(UTF_8));
    try (InputStream opened = Worker.open().asInputStream()) {
      System.out.println(opened.read() + " " + new String(opened.readAllBytes(), UTF_8));
    }
    MemoryStream memory = new MemoryStream();
    memory.asOutputStream().write(1);
    memory.asOutputStream().write(new byte[] {2, 3});
    System.out.println(memory.getLength());
  }
}
