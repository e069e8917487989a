package dev.gleaner.cli;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Gives HotSpot the compiler directives that the launcher names. Its own flag for that prints a
 * line at every start, which cannot be silenced without its error messages.
 */
final class JitDirectives extends Thread {
  private static final String PROPERTY = "gleaner.jit.directives";

  /** A program that is over sooner than this has little to gain. */
  private static final long DELAY_MILLIS = 400;

  private final String file;

  private JitDirectives(String file) {
    super("gleaner-jit-directives");
    this.file = file;
    setDaemon(true);
  }

  /** Does so in the background, since starting the management server takes a while. */
  static void install() {
    String file = System.getProperty(PROPERTY);
    if (file != null) {
      new JitDirectives(file).start();
    }
  }

  @Override
  public void run() {
    try {
      sleep(DELAY_MILLIS);
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "compilerDirectivesAdd",
              new Object[] {new String[] {'"' + file + '"'}},
              new String[] {String[].class.getName()});
    } catch (JMException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
