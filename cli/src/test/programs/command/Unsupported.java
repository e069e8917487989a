import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Reaches something that Gleaner does not run, chosen by its argument. */
public class Unsupported {
  static native int unbound();

  static void reach(String what) throws Throwable {
    switch (what) {
      case "native" -> unbound();
      case "handle" -> MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class)).invoke("text");
      case "annotation" -> Runnable.class.getAnnotations();
      case "virtual" -> Thread.startVirtualThread(() -> {}).join();
      case "network" -> java.net.InetAddress.getLoopbackAddress();
      case "define" -> new ClassLoader() {{ defineClass("Other", new byte[0], 0, 0); }};
      default -> {}
    }
  }

  public static void main(String[] args) throws Throwable {
    System.out.println("before");
    reach(args[0]);
    System.out.println("after");
  }
}
