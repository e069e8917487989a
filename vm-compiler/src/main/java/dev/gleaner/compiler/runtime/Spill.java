package dev.gleaner.compiler.runtime;

/** The locals of a method that was split, on their way from one of its parts to the next. */
public final class Spill {
  public final int[] ints;
  public final long[] longs;
  public final float[] floats;
  public final double[] doubles;
  public final GuestException[] exceptions;

  public Spill(int locals) {
    ints = new int[locals];
    longs = new long[locals];
    floats = new float[locals];
    doubles = new double[locals];
    exceptions = new GuestException[locals];
  }
}
