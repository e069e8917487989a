import dev.gleaner.guest.Gc;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * Links a constant right after an object with a finalizer has died. Under a stress of one byte,
 * that link is the first to collect. The finalizer writes an F, by a method that has never run.
 */
public class Linking {
  static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
  static Object doomed;
  static Object result;
  static Object[] ballast;

  static void notCompiledYet() {
    for (int i = 0; i < 1; i++) {
      try {
        OUT.write(MARK, 0, 1);
      } catch (IOException e) {
        throw new AssertionError(e);
      }
    }
  }

  static final byte[] MARK = {'F'};

  static void literal() {
    doomed = null;
    result = "never used before";
  }

  static void nested() {
    doomed = null;
    result = Linking[][][].class;
  }

  static void failing() {
    doomed = null;
    result = Huge.TEXT;
  }

  static void fillTheHeap() {
    ballast = new Object[400];
    try {
      for (int i = 0; ; i++) ballast[i] = new byte[30_000];
    } catch (OutOfMemoryError e) {
      ballast[0] = null;
    }
  }

  public static void main(String[] args) throws IOException {
    int kind = args[0].equals("literal") ? 0 : args[0].equals("nested") ? 1 : 2;
    doomed = Gc.onFinalize(new Object(), _ -> notCompiledYet());
    if (kind == 0) literal();
    else if (kind == 1) nested();
    else {
      fillTheHeap();
      try {
        failing();
      } catch (OutOfMemoryError e) {
        ballast = null;
        OUT.write(new byte[] {'!'}, 0, 1);
      }
    }
    OUT.write(new byte[] {'.'}, 0, 1);
  }
}
