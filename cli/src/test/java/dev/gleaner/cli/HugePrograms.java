package dev.gleaner.cli;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Programs whose methods are close to the class file's limit of 64 KB before translation. */
final class HugePrograms {
  private HugePrograms() {}

  static List<Path> write(Path folder) throws IOException {
    return List.of(
        Files.writeString(folder.resolve("HugeInitializers.java"), initializers()),
        Files.writeString(folder.resolve("HugeMethods.java"), methods()));
  }

  /** Tables as libraries have them: each is one static initializer without a branch. */
  private static String initializers() {
    return """
    import java.util.*;

    public class HugeInitializers {
      static class Doubles { static final double[] ALL = {%s}; }
      static class Strings { static final String[] ALL = {%s}; }
      static class Rows { static final int[][] ALL = {%s}; }
      enum Constants { %s }

      public static void main(String[] args) {
        System.out.println(Arrays.hashCode(Doubles.ALL) + " " + Arrays.hashCode(Strings.ALL));
        System.out.println(Arrays.deepHashCode(Rows.ALL));
        System.out.println(Arrays.toString(Constants.values()).hashCode());
      }
    }
    """
        .formatted(
            repeat(7900, i -> i + ".25,"),
            repeat(7900, i -> "\"s" + i + "\","),
            repeat(3100, i -> "{" + i + ", " + -i + "},"),
            repeat(3200, i -> "C" + i + ","));
  }

  /** One method of straight code, and one that is a loop around a switch inside a handler. */
  private static String methods() {
    return """
    public class HugeMethods {
      static class Cell {
        int value;
        Cell next;
        Cell(int value, Cell next) { this.value = value; this.next = next; }
      }

      static int straight(Cell cell, int[] table) {
        Cell first = cell;
        %s
        return cell.value + first.value + java.util.Arrays.hashCode(table);
      }

      static long machine(int[] table) {
        long sum = 0;
        Cell cell = new Cell(1, null);
        for (int step = 0; step < 20_000; step++) {
          try {
            switch (step * 7 %% 1500) {
              %s
            }
          } catch (ArithmeticException e) {
            sum += cell.value;
          }
        }
        return sum;
      }

      public static void main(String[] args) {
        int[] table = new int[8];
        System.out.println(straight(new Cell(1, null), table));
        System.out.println(machine(table));
      }
    }
    """
        .formatted(
            repeat(
                2100,
                i -> "cell = new Cell(table[%d] += cell.value ^ %d, cell);".formatted(i % 8, i)),
            repeat(
                1500,
                i ->
                    "case %d -> sum += (cell = new Cell(table[%d] + %d, null)).value / (step %% 97);"
                        .formatted(i, i % 8, i)));
  }

  private static String repeat(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n"));
  }
}
