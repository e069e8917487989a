// stress: 16k
import static java.nio.charset.StandardCharsets.*;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.security.MessageDigest;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;
import java.util.zip.*;

/** Files through java.io and java.nio.file, with their failures, and compression. */
public class FileAccess {
  static Path folder;

  static void show(Callable<?> action) {
    Object result;
    try {
      result = action.call();
    } catch (Exception e) {
      result = e;
    }
    System.out.println(String.valueOf(result).replace(folder.toString(), "~"));
  }

  static void streams(byte[] data) throws Exception {
    File file = new File(folder.toFile(), "caf\u00e9.bin");
    show(() -> List.of(file.exists(), file.createNewFile(), file.createNewFile(), file.isFile(), file.canWrite(), file.getCanonicalPath()));
    try (var out = new FileOutputStream(file)) {
      out.write(data, 5, data.length - 5);
      out.getFD().sync();
    }
    var appender = new FileOutputStream(file, true);
    appender.write(200);
    appender.close();
    show(() -> { appender.write(1); return null; });
    var in = new FileInputStream(file);
    byte[] part = new byte[8];
    show(() -> List.of(in.read(), in.skip(10), in.read(part, 2, 4), Arrays.toString(part), in.available(), Arrays.hashCode(in.readAllBytes()), in.read(), in.read(part)));
    show(() -> in.read(part, 6, 3));
    in.close();
    show(in::read);
    try (var random = new RandomAccessFile(file, "rw")) {
      random.seek(100);
      random.writeUTF("in the middle");
      random.writeLong(-2);
      random.setLength(123);
      random.seek(100);
      show(() -> List.of(random.readUTF(), random.readLong(), random.getFilePointer(), random.length()));
      show(random::readInt);
      show(() -> { random.seek(-1); return null; });
    }
    File text = new File(folder.toFile(), "a/b/notes.txt");
    show(() -> new FileReader(text));
    show(() -> text.createNewFile());
    show(() -> text.getParentFile().mkdirs());
    show(() -> new FileWriter(text.getParentFile()));
    try (var writer = new PrintWriter(new FileWriter(text, UTF_16))) {
      for (int i = 0; i < 2000; i++) writer.println("line \u4e16 " + i);
    }
    try (var reader = new BufferedReader(new FileReader(text, UTF_16))) {
      show(() -> reader.lines().toList().hashCode());
    }
    File moved = new File(folder.toFile(), "a/moved");
    show(() -> List.of(text.renameTo(moved), moved.length(), moved.setLastModified(86_400_000), moved.lastModified(), new TreeSet<>(List.of(moved.getParentFile().list())), moved.getParentFile().delete(), file.delete()));
  }

  static void paths(byte[] data) throws Exception {
    Path notes = Files.createDirectories(folder.resolve("x/y")).resolve("notes.txt"), absent = folder.resolve("absent");
    Files.writeString(notes, "one\ntwo \u00e9\n");
    Files.write(notes, List.of("three", "four"), APPEND);
    try (var writer = Files.newBufferedWriter(notes, APPEND)) {
      writer.write("five");
    }
    try (var lines = Files.lines(notes); var reader = Files.newBufferedReader(notes)) {
      show(() -> List.of(lines.map(String::length).toList(), reader.readLine(), Files.readAllLines(notes), Files.readString(notes).length(), Files.size(notes)));
    }
    Path binary = Files.write(Files.createTempFile(folder, "data", ".bin"), data);
    Path copy = Files.move(Files.copy(binary, folder.resolve("copy")), folder.resolve("x/copy"));
    show(() -> List.of(Arrays.equals(Files.readAllBytes(copy), data), Files.mismatch(binary, copy), Files.exists(absent), Files.isDirectory(copy.getParent()), Files.isReadable(copy), folder.relativize(notes)));
    Path link = Files.createSymbolicLink(folder.resolve("link"), notes);
    Files.setLastModifiedTime(notes, FileTime.fromMillis(1_000_000_123));
    show(() -> List.of(Files.readSymbolicLink(link), Files.isSameFile(link, notes), Files.getLastModifiedTime(link), PosixFilePermissions.toString(Files.getPosixFilePermissions(binary)), Files.getFileStore(folder).getTotalSpace() > 0));
    show(() -> Files.readString(absent));
    show(() -> Files.readString(binary));
    show(() -> Files.readAllBytes(folder));
    show(() -> Files.createFile(notes));
    show(() -> Files.deleteIfExists(notes.getParent()));
    show(() -> Files.list(notes));
    show(() -> Files.size(notes.resolve("below")));
    try (var channel = FileChannel.open(binary, READ, WRITE); var lock = channel.lock()) {
      channel.write(ByteBuffer.allocateDirect(8).putLong(0, 0x0102030405060708L), 16);
      ByteBuffer buffer = ByteBuffer.allocate(4);
      show(() -> List.of(channel.position(18).read(buffer), buffer.getInt(0), channel.map(FileChannel.MapMode.READ_ONLY, 16, 8).getLong(), channel.truncate(20).size(), lock.isValid()));
    }
    Files.delete(binary);
    try (var matches = Files.newDirectoryStream(notes.getParent(), "*.{txt,md}")) {
      show(() -> matches.iterator().next());
    }
  }

  static void archives(byte[] data) throws Exception {
    File file = folder.resolve("archive.zip").toFile();
    try (var zip = new ZipOutputStream(new FileOutputStream(file))) {
      zip.putNextEntry(new ZipEntry("inner.gz"));
      var gzip = new GZIPOutputStream(zip);
      gzip.write(data);
      gzip.finish();
    }
    try (var zip = new ZipFile(file)) {
      ZipEntry entry = zip.getEntry("inner.gz");
      show(() -> entry.getSize() + " " + entry.getCrc() + " " + Arrays.equals(new GZIPInputStream(zip.getInputStream(entry)).readAllBytes(), data));
    }
    show(() -> new InflaterInputStream(new ByteArrayInputStream(data)).read());
    Checksum adler = new Adler32();
    adler.update(data, 3, 1000);
    show(() -> adler.getValue() + " " + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(data)) + " " + UUID.randomUUID().version());
  }

  public static void main(String[] args) throws Exception {
    folder = Files.createTempDirectory("files").toRealPath();
    byte[] data = new byte[100_000];
    Random random = new Random(3);
    for (int i = 0; i < data.length; i++) data[i] = (byte) -random.nextInt(16);
    streams(data);
    paths(data);
    archives(data);
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) show(() -> path + " " + Files.deleteIfExists(path));
    }
  }
}
