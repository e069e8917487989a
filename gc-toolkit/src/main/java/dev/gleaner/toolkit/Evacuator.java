package dev.gleaner.toolkit;

import dev.gleaner.api.Binding;
import dev.gleaner.api.Memory;
import dev.gleaner.api.RootKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;

/**
 * Moves the survivors that a policy chooses, after marking.
 *
 * <p>Blocks are relocated in <em>groups</em>. A group slides only into its own blocks, so groups
 * run in parallel. Held blocks, which nothing can slide into, come in a second wave, and go to the
 * blocks that the first has emptied.
 */
final class Evacuator implements EvacuationPolicy.Survivors {
  /**
   * A group ends after this much, if that wastes little of its last target; at four times, anyway.
   */
  private static final int GROUP_BYTES = 128 << 10;

  private static final int MAX_WASTED_BYTES = 2 << 10;
  private static final int REVISITS_PER_TASK = 4096;
  private static final int REVISITS_PER_BATCH = 64;

  final Forwarding forwarding;
  final AtomicLong movedBytes = new AtomicLong();

  private final BlockSpace space;
  private final Binding binding;
  private final EvacuationPolicy policy;
  private final Packer packer;
  private final Relocator relocator;
  private final long movableTable;

  // The cycle under way.
  private final BitSet candidates = new BitSet();
  private final BitSet held = new BitSet();
  private double holeYield;

  Evacuator(BlockSpace space, Binding binding, EvacuationPolicy policy) {
    this.space = space;
    this.binding = binding;
    this.policy = policy;
    forwarding = new Forwarding(space.memory);
    packer = new Packer(space, binding.types(), forwarding);
    relocator = new Relocator(space.memory.range.base, binding.types(), forwarding);
    movableTable = space.newTable(Integer.BYTES);
  }

  /** Notes that what is marked so far, being pinned or old, may not move in this cycle. */
  void holdMarked() {
    BitSet blocks = space.collected;
    for (int first = blocks.nextSetBit(0); first >= 0; ) {
      int end = blocks.nextClearBit(first);
      forwarding.movable.copy(space.marks, space.address(first), space.address(end));
      first = blocks.nextSetBit(end);
    }
  }

  /** Returns the blocks to evacuate, once marking is complete. */
  BitSet choose(Cycle cycle, double holeYield) {
    this.holeYield = holeYield;
    candidates.clear();
    held.clear();
    BitSet blocks = space.collected;
    for (int block = blocks.nextSetBit(0); block >= 0; block = blocks.nextSetBit(block + 1)) {
      survey(block);
    }
    if (cycle.full()) {
      packer.closeTarget();
    }
    BitSet sources = (BitSet) policy.choose(cycle, this).clone();
    sources.and(candidates);
    return sources;
  }

  private void survey(int block) {
    forwarding.movable.flip(space.marks, space.address(block), space.blockBytes());
    int bytes = forwarding.movable.count(space.address(block), space.blockBytes());
    Memory.putInt(movableTable + (long) block * Integer.BYTES, bytes);
    candidates.set(block, bytes > 0);
    held.set(block, bytes < space.markedBytes(block));
  }

  @Override
  public int nextBlock(int from) {
    return candidates.nextSetBit(from);
  }

  @Override
  public int movableBytes(int block) {
    return Memory.getInt(movableTable + (long) block * Integer.BYTES);
  }

  @Override
  public boolean isHeld(int block) {
    return held.get(block);
  }

  @Override
  public double holeYield() {
    return holeYield;
  }

  /** Moves the survivors of some blocks, and forwards every slot and weak reference. */
  void evacuate(Cycle cycle, BitSet sources, LongList revisits, TraceTeam team) {
    BitSet late = (BitSet) sources.clone();
    late.and(held);
    candidates.andNot(late);
    packer.movesAll = cycle.moveAll();
    Wave first = new Wave(revisits);
    Wave second = new Wave(new LongList());
    // An emergency wants every byte back, which the ends of groups would waste.
    packer.vacated.addAll(first.plan(candidates, sources, cycle.emergency()));
    second.planFreely(late);
    endPacking(cycle);

    binding.scanRoots(RootKind.MOVABLE, relocator);
    binding.forwardWeak(forwarding);
    team.run(first.tasks(), first);
    team.run(second.tasks(), second);
    for (int block = sources.nextSetBit(0); block >= 0; ) {
      int end = sources.nextClearBit(block);
      forwarding.clear(space.address(block), space.address(end));
      block = sources.nextSetBit(end);
    }
    space.freeEmptyBlocks();
  }

  private void endPacking(Cycle cycle) {
    if (cycle.full()) {
      packer.closeTarget();
    }
    packer.flush();
    packer.vacated.clear();
    if (space.openBlock != BlockSpace.NO_BLOCK) {
      space.collected.set(space.openBlock);
    }
    space.collected.or(packer.targets);
    packer.targets.clear();
    space.openBlock = packer.target();
  }

  /** Tasks that may run at once: first the groups, then the revisits. */
  private final class Wave implements IntConsumer {
    private final LongList blocks = new LongList();

    /** For each group, the index of its first block. */
    private final LongList starts = new LongList();

    private final LongList revisits;
    private long groupBytes;

    Wave(LongList revisits) {
      this.revisits = revisits;
    }

    /** Places the survivors of the sources, and returns the blocks that ended groups emptied. */
    List<Integer> plan(BitSet all, BitSet sources, boolean oneGroup) {
      List<Integer> emptied = new ArrayList<>();
      boolean slides = false;
      for (int block = all.nextSetBit(0); block >= 0; block = all.nextSetBit(block + 1)) {
        boolean cheap = !slides || packer.roomBytes() <= MAX_WASTED_BYTES;
        if (!oneGroup && groupBytes >= (cheap ? GROUP_BYTES : 4 * GROUP_BYTES)) {
          packer.closeTarget();
          emptied.addAll(packer.vacated);
          packer.vacated.clear();
          groupBytes = 0;
          slides = false;
        }
        add(block);
        if (sources.get(block)) {
          packer.pack(block, false);
          slides = true;
        }
      }
      return emptied;
    }

    /** Places the survivors of held blocks, whose groups may end anywhere. */
    void planFreely(BitSet sources) {
      for (int block = sources.nextSetBit(0); block >= 0; block = sources.nextSetBit(block + 1)) {
        groupBytes = groupBytes >= GROUP_BYTES ? 0 : groupBytes;
        add(block);
        packer.pack(block, true);
      }
    }

    private void add(int block) {
      if (groupBytes == 0) {
        starts.add(blocks.size());
      }
      blocks.add(block);
      groupBytes += movableBytes(block);
    }

    int tasks() {
      return starts.size() + revisits.size() / REVISITS_PER_TASK + (revisits.size() > 0 ? 1 : 0);
    }

    @Override
    public void accept(int task) {
      if (task < starts.size()) {
        relocateGroup(task);
      } else {
        revisit((task - starts.size()) * REVISITS_PER_TASK);
      }
    }

    private void relocateGroup(int group) {
      long end = group + 1 < starts.size() ? starts.get(group + 1) : blocks.size();
      long moved = 0;
      for (int i = (int) starts.get(group); i < end; i++) {
        int block = (int) blocks.get(i);
        moved += relocator.relocate(space.address(block), space.address(block + 1));
      }
      movedBytes.addAndGet(moved);
    }

    private void revisit(int first) {
      int end = Math.min(first + REVISITS_PER_TASK, revisits.size());
      for (int from = first; from < end; from += REVISITS_PER_BATCH) {
        relocator.revisit(revisits, from, Math.min(from + REVISITS_PER_BATCH, end));
      }
    }
  }
}
