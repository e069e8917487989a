package upper;

/** The top of a hierarchy that leaves its package and comes back. */
public class Base {
  protected int shared = 1;

  String local() { return "Base.local"; }

  String widened() { return "Base.widened"; }

  protected String guarded() { return "Base.guarded"; }

  public String callAll() { return local() + " " + widened() + " " + guarded() + " " + shared; }

  public static class Opener extends Base {
    @Override public String widened() { return "Opener.widened"; }
  }
}
