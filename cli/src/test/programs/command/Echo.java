/** Prints its arguments, and the properties that they name after a question mark. */
public class Echo {
  public static void main(String[] args) {
    for (String arg : args) System.out.println(arg.startsWith("?") ? System.getProperty(arg.substring(1)) : arg);
  }
}
