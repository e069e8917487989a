package dev.gleaner.stock;

import dev.gleaner.api.Allocation;
import dev.gleaner.api.Binding;
import dev.gleaner.api.CollectorConfig;
import dev.gleaner.api.MutatorThread;
import dev.gleaner.toolkit.TracingCollector;
import dev.gleaner.toolkit.TracingMutator;

/** Mark-sweep with sticky marks: a survivor is marked where it lies, and is old from then on. */
final class Stock extends TracingCollector {
  private final CellSpace space;

  Stock(StockProvider provider, CollectorConfig config, Binding binding, CellSpace space) {
    super(provider, config, binding, space, true, null);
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
}
