/**
 * Names a generic type as a type argument: <code>new TypeToken&lt;List&lt;Integer&gt;&gt;()
 * {}.type()</code>.
 */
public abstract class TypeToken<T> {
  protected TypeToken() {}

  /** What to pass as the token of a type parameter. It has no other use as a <code>Class</code>. */
  public final Class<T> type() {
    throw null;
  }
}
