package dev.gleaner.stock;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.Tracer;
import dev.gleaner.toolkit.TracingCollector;
import dev.gleaner.toolkit.TracingMutator;

/** Mark-sweep with sticky marks: a survivor is marked where it lies, and is old from then on. */
final class Stock extends TracingCollector {
  private final CellSpace space;

  Stock(CollectorConfig config, Binding binding, CellSpace space) {
    super(config, binding, space, true);
    this.space = space;
  }

  @Override
  public Allocation allocation() {
    return new Allocation.SizeClasses(SizeClasses.all());
  }

  @Override
  protected TracingMutator newMutator(MutatorThread thread) {
    return new StockMutator(this, thread, space);
  }

  @Override
  protected Tracer newTracer() {
    return new Tracer(this) {
      @Override
      protected int visit(int ref, long object, long header) {
        mark(ref, object, header);
        tally(object, 1);
        return ref;
      }
    };
  }
}
