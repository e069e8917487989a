// stress: 1m
import com.google.gson.*;
import java.math.BigDecimal;
import java.util.*;

/** Gson's tree API prints, parses, copies and edits generated documents. */
public class JsonTrees {
  static final Random RANDOM = new Random(11);

  static JsonElement value(int depth) {
    switch (depth == 0 ? RANDOM.nextInt(6) : 4 + RANDOM.nextInt(6)) {
      case 0: return JsonNull.INSTANCE;
      case 1: return new JsonPrimitive(RANDOM.nextBoolean());
      case 2: return new JsonPrimitive(RANDOM.nextLong() >> RANDOM.nextInt(64));
      case 3: return new JsonPrimitive(RANDOM.nextInt(100_000) / 64.0);
      case 4: return new JsonPrimitive(BigDecimal.valueOf(RANDOM.nextInt(), 3));
      case 5: return new JsonPrimitive("text \"" + Integer.toString(RANDOM.nextInt(), 36) + (RANDOM.nextInt(4) == 0 ? "\"\n\u20ac\u2028" : "\\"));
      case 6, 7:
        JsonArray array = new JsonArray();
        for (int i = RANDOM.nextInt(8); i > 0; i--) array.add(value(depth - 1));
        return array;
      default:
        return object(depth);
    }
  }

  static JsonObject object(int depth) {
    JsonObject object = new JsonObject();
    for (int i = 2 + RANDOM.nextInt(6); i > 0; i--) object.add("key" + RANDOM.nextInt(40), value(depth - 1));
    return object;
  }

  static double total(JsonElement e) {
    return switch (e) {
      case JsonObject o -> o.entrySet().stream().mapToDouble(entry -> total(entry.getValue())).sum();
      case JsonArray a -> { double sum = 0; for (JsonElement item : a) sum += total(item); yield sum; }
      case JsonPrimitive p when p.isNumber() -> p.getAsDouble() % 1000;
      default -> 0;
    };
  }

  public static void main(String[] args) {
    System.out.println(object(3));
    JsonObject archive = new JsonObject();
    long hash = 0;
    int equal = 0;
    for (int n = 0; n < 1200; n++) {
      String text = object(5).toString();
      JsonObject parsed = JsonParser.parseString(text).getAsJsonObject(), copy = parsed.deepCopy();
      if (copy.equals(parsed) && copy.toString().equals(text)) equal++;
      copy.remove(copy.keySet().iterator().next());
      copy.addProperty("total", total(parsed));
      JsonElement replaced = archive.remove("slot" + RANDOM.nextInt(30));
      archive.add("slot" + n % 30, copy);
      if (replaced != null) hash = hash * 31 + replaced.toString().hashCode();
      if (n % 100 == 99) System.out.println(n + " " + equal + " " + hash + " " + archive.size() + " " + total(archive));
    }
    for (String malformed : List.of("{\"a\": [1, 2", "{\"a\" 1}", "[1] 2")) {
      try {
        JsonParser.parseString(malformed);
      } catch (JsonParseException e) {
        System.out.println(e.getMessage().lines().findFirst().orElseThrow());
      }
    }
  }
}
