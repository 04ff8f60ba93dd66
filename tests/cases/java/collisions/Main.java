import java.util.Arrays;
import java.util.stream.Collectors;
import java_.clashes.native_.Critic;
import java_.clashes.native_.Heavy;
import java_.clashes.native_.IJudge;
import java_.clashes.native_.Number;
import java_.clashes.native_.Result;
import java_.clashes.native_.Result1;

public class Main {
  static void show(Object... values) {
    System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
  }

  public static void main(String[] args) {
    show(new Result().getKind(), new Result1<>(String.class).getKind());
    Number number = new Number(-1);
    show(
        number.getText(),
        Number.create_UInt64(-1).getText(),
        number.put(-1),
        number.put_UInt64(-1));
    show(
        number.getSize(),
        number.getSize_(),
        number.import_("a", 1),
        number.wait_(),
        number.getClass_());
    show(
        number.put(new int[0][]),
        number.put_Int32Array2(new int[0][]),
        number.show(1),
        number.show_Enum(null));
    IJudge<String> judge = new Critic();
    show(judge.judge("a"), new Critic().judge_Object("a"));
    number.close_();
    show(number.getText());
    number.close();
    show(number.getText(), number.counter().invoke(), new Number.Part.Number_().getName());
    show(
        new Heavy().weight(), new Heavy().weight_Heavy(), Heavy.parse("a"), Heavy.parse_Heavy("a"));
  }
}
