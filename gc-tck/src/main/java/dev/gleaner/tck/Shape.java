package dev.gleaner.tck;

import static dev.gleaner.api.ObjectLayout.SLOT_BYTES;

import dev.gleaner.api.Tail;
import dev.gleaner.api.TypeTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A type of the random run. The model keeps its own idea of the layout, apart from the table. */
final class Shape {
  final int type;
  final int fixedBytes;
  final Tail tail;
  private final int[] fields;

  Shape(TypeTable types, int fixedBytes, Tail tail, int... fields) {
    type = types.define(fixedBytes, tail, fields);
    this.fixedBytes = fixedBytes;
    this.tail = tail;
    this.fields = fields;
  }

  /** Defines the commonest shapes, those at the edges of the layout, and some random ones. */
  static List<Shape> assortment(TypeTable types, Random random) {
    List<Shape> shapes = new ArrayList<>();
    shapes.add(new Shape(types, 8, Tail.NONE));
    shapes.add(new Shape(types, 16, Tail.NONE, 8, 12));
    shapes.add(new Shape(types, 24, Tail.NONE, 12, 20));
    shapes.add(new Shape(types, 12, Tail.REFERENCES));
    shapes.add(new Shape(types, 256, Tail.NONE, 8, 252));
    shapes.add(new Shape(types, 264, Tail.NONE, 8, 256));
    for (Tail tail : Tail.values()) {
      shapes.add(new Shape(types, 16, tail));
      for (int bound : new int[] {8, 16, 80}) {
        shapes.add(random(types, random, 16 + 8 * random.nextInt(bound), tail));
      }
    }
    shapes.add(random(types, random, 9_000, Tail.NONE));
    shapes.add(random(types, random, 1_000, Tail.REFERENCES));
    return shapes;
  }

  private static Shape random(TypeTable types, Random random, int fixedBytes, Tail tail) {
    int[] fields =
        IntStream.range(tail == Tail.NONE ? 2 : 3, fixedBytes / SLOT_BYTES)
            .filter(_ -> random.nextBoolean())
            .map(index -> index * SLOT_BYTES)
            .toArray();
    return new Shape(types, fixedBytes, tail, fields);
  }

  int fieldCount() {
    return fields.length;
  }

  /** Returns the offset of a slot. Fields are numbered first, then elements. */
  int slotOffset(int index) {
    return index < fields.length
        ? fields[index]
        : fixedBytes + (index - fields.length) * SLOT_BYTES;
  }

  boolean isField(int offset) {
    return offset < fixedBytes && Arrays.binarySearch(fields, offset) >= 0;
  }
}
