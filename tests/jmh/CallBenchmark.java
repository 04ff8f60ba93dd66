package benchmark;

import calls.Callee;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Each call into converted code, beside the same call into Java. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class CallBenchmark {
  int left = 1;
  int right = 2;
  double factor = 1.5;
  Callee converted = new Callee();
  Twin twin = new Twin();

  /** A copy would make time and allocation grow with the size. */
  @State(Scope.Thread)
  public static class Data {
    @Param({"8", "1000000"})
    int size;

    String text;
    byte[] bytes;

    @Setup
    public void fill() {
      text = "x".repeat(size);
      bytes = new byte[size];
    }
  }

  static class Twin {
    int total;

    static int add(int left, int right) {
      return left + right;
    }

    int accumulate(int amount) {
      return total += amount;
    }

    double scale(double value) {
      return value * 2;
    }

    static String longer(String left, String right) {
      return left.length() >= right.length() ? left : right;
    }

    static int ends(byte[] bytes) {
      return (bytes[0] & 0xff) + (bytes[bytes.length - 1] & 0xff);
    }
  }

  @Benchmark
  public int staticConverted() {
    return Callee.add(left, right);
  }

  @Benchmark
  public int staticJava() {
    return Twin.add(left, right);
  }

  @Benchmark
  public int instanceConverted() {
    return converted.accumulate(left);
  }

  @Benchmark
  public int instanceJava() {
    return twin.accumulate(left);
  }

  @Benchmark
  public double virtualConverted() {
    return converted.scale(factor);
  }

  @Benchmark
  public double virtualJava() {
    return twin.scale(factor);
  }

  @Benchmark
  public String stringConverted(Data data) {
    return Callee.longer(data.text, "short");
  }

  @Benchmark
  public String stringJava(Data data) {
    return Twin.longer(data.text, "short");
  }

  @Benchmark
  public int bytesConverted(Data data) {
    return Callee.ends(data.bytes);
  }

  @Benchmark
  public int bytesAsSpanConverted(Data data) {
    return Callee.spanEnds(data.bytes);
  }

  @Benchmark
  public byte[] bytesInAndOutConverted(Data data) {
    return Callee.same(data.bytes);
  }

  @Benchmark
  public int bytesJava(Data data) {
    return Twin.ends(data.bytes);
  }
}
