package dev.gleaner.bench.results;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a comparison ran, and with which versions. */
public record Machine(
    String processor, int cores, long memoryBytes, String system, String jdk, String gleaner) {
  public static Machine current(String gleanerVersion) throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    String processor =
        Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
            .filter(line -> line.startsWith("model name"))
            .map(line -> line.substring(line.indexOf(':') + 1).strip())
            .findFirst()
            .orElse(system.getArch());
    return new Machine(
        processor,
        system.getAvailableProcessors(),
        system.getTotalMemorySize(),
        system.getName() + " " + system.getVersion(),
        System.getProperty("java.vendor") + " " + Runtime.version(),
        gleanerVersion);
  }

  public String describe() {
    return "%s, %d cores, %d GiB; %s; JDK %s; Gleaner %s"
        .formatted(processor, cores, Math.round(memoryBytes / 0x1p30), system, jdk, gleaner);
  }
}
