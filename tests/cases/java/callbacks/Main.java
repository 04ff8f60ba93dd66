import zoo.Animal;
import zoo.Dog;
import zoo.FedEventArgs;
import zoo.Herd;
import zoo.IKeeper;
import zoo.Park;
import zoo.Parser;
import zoo.dotnet.Ref;
import zoo.dotnet.system.Action;
import zoo.dotnet.system.EventHandler1;

public class Main {
  static class Bird extends Animal {
    Bird() {
      super("bird");
    }

    @Override
    public int getLegs() {
      return 2;
    }

    @Override
    protected String sound() {
      return "tweet";
    }
  }

  static class Puppy extends Dog {
    @Override
    public String speak(int times) {
      return super.speak(times + 1) + super.sound();
    }
  }

  static class CountedHerd extends Herd {
    @Override
    protected void insertItem(int index, Animal item) {
      System.out.println("inserting at " + index);
      super.insertItem(index, item);
    }
  }

  static class Keeper implements IKeeper {
    @Override
    public String getName() {
      return "keeper";
    }

    @Override
    public void feed(String[] bowls, Ref<Integer> stock) {
      bowls[0] = "full";
      stock.set(stock.get() - 1);
    }

    @Override
    public boolean equals(String left, String right) {
      return left.equalsIgnoreCase(right);
    }

    @Override
    public int getHashCode(String text) {
      return text.length();
    }

    @Override
    public void close() {
      System.out.println("closed");
    }
  }

  public static void main(String[] args) {
    System.out.println(new Bird());
    Animal dog = new Dog();
    System.out.println(new Puppy() + " " + Park.twinOf(new Puppy()) + " " + dog.twin().getName());
    System.out.println(Park.introduce(new Puppy()) + ", " + Park.introduce(new Keeper()));
    System.out.println(
        Park.stray().getLegs()
            + " "
            + Park.stray().speak(1)
            + " "
            + Park.sign().getName()
            + " "
            + Park.sign().greet());
    System.out.println(Park.employ(new Keeper()));
    System.out.println(Park.twice(value -> value * 3).invoke(2));
    Action action = () -> {};
    System.out.println(Park.same(action) == action ? "same" : "wrapped");
    Ref<Integer> length = new Ref<>();
    Park.lengths().invoke("three", length);
    Parser parser =
        (text, value) -> {
          value.set(Integer.parseInt(text));
          return true;
        };
    System.out.println(Park.parse(parser) + " " + length.get() + " " + Park.parse(Park.lengths()));
    Herd herd = new CountedHerd();
    Park.grow(herd);
    for (Animal animal : herd) {
      System.out.println(herd.getCount() + " " + animal.getName());
    }

    Park park = new Park();
    EventHandler1<FedEventArgs> first =
        (sender, fed) -> System.out.println("first " + fed.getAmount());
    park.addFed(first);
    park.addFed(
        (sender, fed) -> System.out.println("second " + (sender == park ? "park" : "other")));
    park.feed(1);
    park.removeFed(first);
    park.feed(2);

    NullPointerException thrown = new NullPointerException();
    try {
      Park.guard(
          () -> {
            throw thrown;
          });
    } catch (NullPointerException error) {
      System.out.println(error == thrown ? "itself" : "another");
    }
  }
}
