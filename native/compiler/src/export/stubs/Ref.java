/** Holds the argument of a .NET <code>ref</code> or <code>out</code> parameter. */
public final class Ref<T> {
  /** A holder of null, for an <code>out</code> parameter. */
  public Ref() {}

  public Ref(T value) {}

  public T get() {
    throw null;
  }

  public void set(T value) {}
}
