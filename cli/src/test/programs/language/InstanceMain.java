/** The launcher makes an instance, and prefers an inherited main with parameters to one without. */
public class InstanceMain extends Launchable {
  static { System.out.println("initialized"); }

  InstanceMain() { System.out.println("constructed"); }

  static void main() { System.out.println("the wrong main"); }

  @Override String name() { return "subclass"; }
}

abstract class Launchable {
  abstract String name();

  protected void main(String[] args) { System.out.println(name() + " with " + args.length + " arguments"); }
}
