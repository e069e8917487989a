package lower;

/** Its local() does not override the one in the other package; its widened() does, through Opener. */
public class Middle extends upper.Base.Opener {
  String local() { return "Middle.local"; }

  @Override public String widened() { return "Middle.widened"; }

  @Override protected String guarded() {
    java.util.function.Supplier<String> inherited = super::guarded;
    return "Middle>" + inherited.get() + ++shared;
  }

  public String callLocal() { return local(); }
}
