package dev.gleaner.vm.runtime;

import static dev.gleaner.api.ObjectLayout.NULL;

import dev.gleaner.api.Memory;
import dev.gleaner.api.ObjectLayout;
import dev.gleaner.binding.Mutator;
import dev.gleaner.binding.WeakTable;
import dev.gleaner.compiler.host.Trap;
import dev.gleaner.compiler.ir.Storage;
import dev.gleaner.vm.classes.GuestClass;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies strings between host and guest, and keeps the weak table of interned ones. */
public final class Strings {
  private static final byte UTF16 = 1;
  private static final int MIN_SWEEP = 4096;

  private final Vm vm;

  /** Handles in the heap's weak table. */
  private final Map<String, Integer> interned = new HashMap<>();

  private int nextSweep = MIN_SWEEP;
  private long valueOffset;
  private long coderOffset;

  Strings(Vm vm) {
    this.vm = vm;
  }

  /** Returns a new guest string, or null for null. */
  public int create(JavaThread thread, @Nullable String text) {
    if (text == null) {
      return NULL;
    }
    GuestClass string = vm.classes.load("java/lang/String");
    if (coderOffset == 0) {
      valueOffset = string.placeOf("value");
      coderOffset = string.placeOf("coder");
    }
    boolean wide = false;
    for (int i = 0; i < text.length(); i++) {
      wide |= text.charAt(i) > 0xFF;
    }
    byte[] bytes = wide ? new byte[2 * text.length()] : text.getBytes(StandardCharsets.ISO_8859_1);
    if (wide) {
      // An encoder would replace unpaired surrogates.
      ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().put(text);
    }
    long top = thread.top();
    long value = thread.push(thread.newBytes(bytes, bytes.length));
    int result = thread.newObject(string);
    thread.write(result, valueOffset, Memory.getInt(value));
    Memory.putByte(thread.address(result) + coderOffset, wide ? UTF16 : 0);
    thread.setTop(top);
    return result;
  }

  /** Returns a guest {@code String[]}. */
  public int createAll(JavaThread thread, List<? extends @Nullable String> texts) {
    return thread.newArray("[Ljava/lang/String;", texts.size(), i -> create(thread, texts.get(i)));
  }

  /** Returns the text of a guest string. No safepoint. */
  public String read(Mutator mutator, int string) {
    if (string == NULL) {
      throw Trap.nullPointer();
    }
    long value = mutator.address(mutator.read(string, valueOffset));
    byte[] bytes = Memory.getBytes(value + Storage.ELEMENTS, ObjectLayout.lengthAt(value));
    return Memory.getByte(mutator.address(string) + coderOffset) == UTF16
        ? ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asCharBuffer().toString()
        : new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** Returns the interned guest string with this text, making it if there is none. */
  public int intern(JavaThread thread, String text) {
    int known = intern(thread, text, NULL);
    return known != NULL ? known : intern(thread, text, create(thread, text));
  }

  /** Returns the interned string with this text; if none lives, {@code candidate}. No safepoint. */
  public synchronized int intern(Mutator mutator, String text, int candidate) {
    WeakTable table = vm.heap.weakTable();
    Integer handle = interned.get(text);
    int known = handle == null ? NULL : table.referent(mutator, handle);
    if (known != NULL || candidate == NULL) {
      return known;
    }
    if (handle != null) {
      table.release(handle);
    }
    interned.put(text, table.add(WeakTable.Strength.PHANTOM, candidate, NULL, false));
    if (interned.size() >= nextSweep) {
      sweep(table);
    }
    return candidate;
  }

  private void sweep(WeakTable table) {
    for (Iterator<Integer> handles = interned.values().iterator(); handles.hasNext(); ) {
      int handle = handles.next();
      if (table.refersTo(handle, NULL)) {
        table.release(handle);
        handles.remove();
      }
    }
    nextSweep = Math.max(MIN_SWEEP, 2 * interned.size());
  }
}
