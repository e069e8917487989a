package upper;

/** Back in the first package: overrides Base.local(), but not Middle.local(). */
public class Returner extends lower.Middle {
  String local() { return "Returner.local"; }
}
