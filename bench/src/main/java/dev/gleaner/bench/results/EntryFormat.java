package dev.gleaner.bench.results;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns entries into lines of JSON and back. docs/benchmarks.md describes the format. */
final class EntryFormat {
  /** Raise it for any change but a new optional key, and keep reading the older ones. */
  static final int VERSION = 1;

  private static final Map<String, Class<? extends Entry>> KINDS =
      Map.of("plan", Plan.class, "baseline", Baseline.class, "run", Run.class);
  private static final Gson GSON =
      new GsonBuilder()
          .setStrictness(Strictness.STRICT)
          .disableHtmlEscaping()
          .registerTypeAdapterFactory(new RequiredKeys())
          .create();

  private EntryFormat() {}

  static String write(Entry entry) {
    JsonObject json = new JsonObject();
    json.addProperty("format", VERSION);
    json.addProperty("kind", entry.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    GSON.toJsonTree(entry).getAsJsonObject().asMap().forEach(json::add);
    return json.toString();
  }

  /** Returns a line's object, or null if it is not one. */
  static @Nullable JsonObject parse(String line) {
    try {
      return GSON.fromJson(line, JsonObject.class);
    } catch (JsonParseException e) {
      return null;
    }
  }

  /**
   * Returns the entry that an object stands for.
   *
   * @throws RuntimeException with the reason in the message of its innermost cause
   */
  static Entry read(JsonObject json) {
    if (!(json.get("format") instanceof JsonPrimitive format && format.isNumber())) {
      throw new JsonParseException("it has no format version");
    }
    if (format.getAsDouble() != VERSION) {
      throw new JsonParseException(
          "it has format %s, and this Gleaner reads format %d; use a newer Gleaner"
              .formatted(format, VERSION));
    }
    Class<? extends Entry> kind =
        json.get("kind") instanceof JsonPrimitive name ? KINDS.get(name.getAsString()) : null;
    if (kind == null) {
      throw new JsonParseException("its kind is not plan, baseline or run");
    }
    return GSON.fromJson(json, kind);
  }

  /** Gson reads a missing number as zero and an unknown constant as null. Neither may pass. */
  private static final class RequiredKeys implements TypeAdapterFactory {
    @Override
    public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
      TypeAdapter<T> usual = gson.getDelegateAdapter(this, type);
      RecordComponent[] components = type.getRawType().getRecordComponents();
      if (components == null && !type.getRawType().isEnum()) {
        return usual;
      }
      return new TypeAdapter<>() {
        @Override
        public void write(JsonWriter out, T value) throws IOException {
          usual.write(out, value);
        }

        @Override
        public T read(JsonReader in) throws IOException {
          JsonElement json = gson.getAdapter(JsonElement.class).read(in);
          if (components != null) {
            requireKeys(json.getAsJsonObject(), components);
          }
          T value = usual.fromJsonTree(json);
          if (value == null) {
            throw new JsonParseException("the value " + json + " is unknown");
          }
          return value;
        }
      };
    }

    private static void requireKeys(JsonObject json, RecordComponent[] components) {
      for (RecordComponent component : components) {
        JsonElement value = json.get(component.getName());
        if ((value == null || value.isJsonNull())
            && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
          throw new JsonParseException("'" + component.getName() + "' is missing");
        }
      }
    }
  }
}
