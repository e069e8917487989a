package dev.gleaner.vm;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a Java program of branches, loops, exceptions, preserve regions and finalizers. What it
 * prints depends on the last values that each finalizer sees, and not on when finalizers run.
 */
final class RandomProgram {
  private static final String FRAME =
      """
      import dev.gleaner.guest.Gc;
      import java.util.concurrent.atomic.AtomicLong;

      public class Generated {
        static final AtomicLong FINALIZED = new AtomicLong();
        static final ArithmeticException FAILURE = new ArithmeticException();
        static Object sink;
        static int trace;

        static final class Thing {
          int number;
          byte small;
          long wide;
          boolean dead;
          int[] data;
          Thing friend;

          Thing(int number) { this.number = number; }

          int read() { return dead ? 1_000_000 : number + small + (int) wide + (data == null ? 0 : data[0]); }
        }

        static void note(long value) { FINALIZED.addAndGet(value * value * 31 + value + 1); }

        static synchronized void noteLocked(long value) { note(value); }

        static int call(int value) {
          for (int i = 0; i < 3; i++) sink = new int[10 + (value & 15)];
          trace = trace * 31 + value;
          if ((trace & 0x1F0) == 0) throw FAILURE;
          return trace >>> 20;
        }

        /** Changes the result if an array that should be held is not, or moves. */
        static void held(int[] data) {
          if (data != null) {
            sink = data;
            long address = Gc.dataAddress(data);
            for (int i = 0; i < 3; i++) sink = new int[20];
            if (Gc.dataAddress(data) != address) trace++;
          }
        }

        @SuppressWarnings("removal")
        static void test(java.util.function.IntUnaryOperator method) {
          for (int x = 0; x < 12; x++) {
            try {
              trace += method.applyAsInt(x * 7919);
            } catch (ArithmeticException | NullPointerException | IndexOutOfBoundsException e) {
              trace += e.getClass().getName().length();
            }
          }
          sink = null;
          for (long before = -1; before != FINALIZED.get(); ) {
            before = FINALIZED.get();
            System.gc();
            System.runFinalization();
          }
          System.out.println(trace + " " + FINALIZED.getAndSet(0));
          trace = 0;
        }

      METHODS
        public static void main(String[] args) {
          TESTS
        }
      }
      """;

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<String> things = new ArrayList<>();
  private int names;
  private int loops;

  private RandomProgram(long seed) {
    random = new Random(seed);
  }

  /** Returns the class {@code Generated}, which prints a line for each method. */
  static String of(long seed, int methods) {
    RandomProgram program = new RandomProgram(seed);
    StringBuilder tests = new StringBuilder();
    for (int i = 0; i < methods; i++) {
      program.line("static int method" + i + "(int x) {");
      program.statements(3, 5);
      program.line("return x; }");
      tests.append("test(Generated::method").append(i).append(");\n");
    }
    return FRAME.replace("METHODS", program.text).replace("TESTS", tests);
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String thing() {
    // Mostly a recent one.
    return things.get((int) (Math.sqrt(random.nextDouble()) * things.size()));
  }

  private String value() {
    return oneOf(
        "x", "x + " + random.nextInt(99), thing() + ".read()", thing() + ".number", "call(x)");
  }

  private String condition() {
    return "((" + value() + ") & " + (1 << random.nextInt(3)) + ") == 0";
  }

  private void statements(int depth, int count) {
    int visible = things.size();
    for (int i = 0; i < count; i++) {
      if (things.isEmpty() || random.nextInt(8) == 0) {
        declare();
      } else if (depth > 0 && random.nextInt(5) < 2) {
        compound(depth - 1);
      } else {
        simple();
      }
    }
    things.subList(visible, things.size()).clear();
  }

  private void declare() {
    String name = "t" + names++;
    line("Thing " + name + " = new Thing(x ^ " + names + ");");
    things.add(name);
    if (random.nextInt(3) > 0) {
      register(name);
    }
  }

  private void register(String thing) {
    String copy = "c" + names++;
    line("int " + copy + " = x;");
    String action =
        oneOf(
            "d -> note(d.number)",
            "d -> { note(d.number + d.small + d.wide); d.dead = true; }",
            "d -> { note(d.read()); d.number++; }",
            "d -> note(d.number ^ " + copy + ")",
            "d -> { note(d.data == null ? 1 : d.data[0]); throw FAILURE; }",
            "d -> note(100 / (d.number & 1))",
            "d -> { for (int i = 0; i < (d.number & 3); i++) note(i); }",
            random.nextBoolean()
                ? "d -> noteLocked(d.number)"
                : "d -> note(d.friend == null ? 2 : 3)");
    line("Gc.onFinalize(" + thing + ", " + action + ");");
  }

  private void simple() {
    switch (random.nextInt(16)) {
      case 0, 1 -> line(thing() + ".number += " + value() + ";");
      case 2 -> line(thing() + oneOf(".small", ".wide") + " += " + value() + ";");
      case 3, 4 -> line(thing() + ".data = new int[] {" + value() + "};");
      case 5 -> line("x += " + thing() + ".data[x & " + random.nextInt(2) + "];");
      case 6 -> line(thing() + ".friend = " + oneOf("null", "new Thing(x)", thing()) + ";");
      case 7 -> register(thing());
      case 8 -> line("if (" + condition() + ") " + jump() + ";");
      case 9 -> line("java.lang.ref.Reference.reachabilityFence(" + thing() + ");");
      case 10 ->
          line(
              oneOf(
                  "sink = " + thing() + ";",
                  "x += (" + condition() + " ? " + thing() + " : " + thing() + ").number;",
                  "x += " + thing() + " == " + thing() + ".friend ? 1 : 2;",
                  "x += " + thing() + ".friend.number;"));
      default -> line("x = x * 3 + call(" + value() + ");");
    }
  }

  private String jump() {
    String leave = oneOf("return " + value(), "throw FAILURE");
    return loops > 0 ? oneOf(leave, "break", "continue") : leave;
  }

  private void compound(int depth) {
    switch (random.nextInt(7)) {
      case 0, 1 -> {
        block("if (" + condition() + ")", depth);
        block("else", depth);
      }
      case 2 -> {
        loops++;
        block("for (int i%1$d = 0; i%1$d < 3; i%1$d++)".formatted(names++), depth);
        loops--;
      }
      case 3 -> {
        block("try", depth);
        block(
            oneOf("catch (ArithmeticException _)", "catch (RuntimeException _)", "finally"), depth);
      }
      case 4 -> block(random.nextInt(3) == 0 ? "try (var _ = Gc.deferFinalizers())" : "", depth);
      default -> {
        String thing = thing();
        line("try (var _ = Gc.preserve(" + thing + oneOf("", ", null", ", " + thing()) + ")) {");
        statements(depth, 1 + random.nextInt(3));
        line(oneOf("held(" + thing + ".data); }", "}"));
      }
    }
  }

  private void block(String head, int depth) {
    line(head + " {");
    statements(depth, 1 + random.nextInt(3));
    line("}");
  }
}
