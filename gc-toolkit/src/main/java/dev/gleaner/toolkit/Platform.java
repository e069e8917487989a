package dev.gleaner.toolkit;

/** What collectors need of the operating system. */
sealed interface Platform permits Linux, Portable {
  Platform CURRENT = "Linux".equals(System.getProperty("os.name")) ? new Linux() : new Portable();

  /** Returns the address of zeroed memory, or zero on failure. */
  long map(long bytes);

  /** Like {@link #map}, at exactly this address, and only if nothing is there. */
  boolean mapAt(long address, long bytes);

  void unmap(long address, long bytes);

  /** Tells whether mapped memory costs nothing while it is untouched or discarded. */
  boolean reservesForFree();

  /** Makes pages read as zero, and gives them back to the system if it can. */
  void discard(long address, long bytes);

  /** Asks for transparent huge pages, which the system is free to refuse. */
  void preferHugePages(long address, long bytes);

  /** Returns the processor time that the calling thread has used. */
  long threadCpuNanos();
}
