package dev.gleaner.tck;

/** A difference between the heap and the model, at one object. */
final class ModelFault extends AssertionError {
  private static final long serialVersionUID = 1;

  final transient ModelObject object;

  ModelFault(ModelObject object, String message) {
    super(message);
    this.object = object;
  }

  /** Returns the same fault, with how it came to light. */
  ModelFault seen(String how) {
    return new ModelFault(object, getMessage() + ", seen " + how);
  }
}
