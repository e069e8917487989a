import java.time.DayOfWeek;
import java.util.List;

/** Every kind of switch that is not about patterns, and labelled jumps. */
public class Switches {
  enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

  static Object garbage;

  static String dense(int n) {
    String trail = "";
    switch (n) {
      case -2: trail += "a";
      case -1: trail += "b"; break;
      default: trail += "?";
      case 0: case 1: trail += "c"; break;
      case 3: return "early";
      case 4: trail += "d";
    }
    return trail;
  }

  static int sparse(int n) {
    return switch (n) {
      case Integer.MIN_VALUE -> 1;
      case -1000, 1000 -> 2;
      case 0 -> 3;
      case Integer.MAX_VALUE -> 4;
      default -> -1;
    };
  }

  static int top(int n) {
    switch (n) {
      case Integer.MAX_VALUE - 2: return 1;
      case Integer.MAX_VALUE - 1: return 2;
      case Integer.MAX_VALUE: return 3;
    }
    switch (n) {}
    switch (n) { default: return 0; }
  }

  static int word(String s) {
    // "Aa", "BB" and "C#" share a hash code.
    return switch (s) {
      case "Aa" -> 1;
      case "BB" -> 2;
      case "" -> 3;
      case "\u20ac", "long enough to matter" -> { yield s.length() * 10; }
      default -> 0;
    };
  }

  static String suit(Suit suit) {
    return switch (suit) {
      case CLUBS, SPADES -> "black";
      case DIAMONDS, HEARTS -> "red";
    };
  }

  /** A try inside a switch expression makes javac spill the operand stack. */
  static String spilled(String text, int divisor) {
    return new StringBuilder("<").append(switch (text.length()) {
      case 6 -> {
        try {
          yield 100 / divisor;
        } catch (ArithmeticException e) {
          garbage = new byte[1 << 20];
          yield -1;
        }
      }
      default -> 0;
    }).append(new String(switch (divisor) { case 0 -> "zero"; default -> text; })).toString();
  }

  static long machine(String program) {
    long value = 1;
    Object held = "start";
    scan:
    for (int pc = 0; ; pc++) {
      switch (program.charAt(pc % program.length())) {
        case '+' -> value += pc;
        case '*' -> value *= 3;
        case 'h' -> held = List.of(value, held.hashCode());
        case 'g' -> garbage = new byte[1 << 16];
        case 's' -> { pc++; continue; }
        case '?' -> { if (pc > 3000) break scan; }
        default -> throw new AssertionError();
      }
      value ^= held.hashCode();
    }
    return value;
  }

  public static void main(String[] args) {
    for (int n : new int[] {Integer.MIN_VALUE, -1000, -3, -2, -1, 0, 1, 2, 3, 4, 5, 1000, Integer.MAX_VALUE - 1, Integer.MAX_VALUE})
      System.out.println(n + " " + dense(n) + " " + sparse(n) + " " + top(n));
    for (String s : List.of("Aa", "BB", "C#", "", "\u20ac", "long enough to matter", "other")) System.out.println(word(new String(s)));
    for (Suit s : Suit.values()) System.out.println(s + " " + suit(s));
    for (DayOfWeek day : DayOfWeek.values())
      switch (day) {
        case SATURDAY: case SUNDAY: System.out.println(day + " off"); break;
        case FRIDAY: System.out.println(day + " short");
      }
    Byte boxedByte = -128;
    Character boxedChar = '\uffff';
    switch (boxedByte) { case -128 -> System.out.println("lowest byte"); default -> System.out.println("wrong"); }
    switch (boxedChar) { case '\uffff' -> System.out.println("highest char"); default -> System.out.println("wrong"); }
    for (Runnable r : List.<Runnable>of(() -> word(null), () -> suit(null), () -> { switch ((Integer) null) { default -> {} } })) {
      try {
        r.run();
      } catch (NullPointerException e) {
        System.out.println("null selector");
      }
    }
    System.out.println(spilled("divide", 7) + spilled("divide", 0) + spilled("other", 1));
    System.out.println(machine("+h*gs!?"));

    outer:
    for (int i = 0; i < 6; i++) {
      int j = 0;
      do {
        block: {
          if (j == 1) break block;
          if (i + j == 4) continue outer;
          if (i == 5 && j == 2) break outer;
          System.out.print(i + "" + j + " ");
        }
      } while (++j < 4);
    }
    System.out.println();
  }
}
