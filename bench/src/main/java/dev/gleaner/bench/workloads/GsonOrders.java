package dev.gleaner.bench.workloads;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.StringJoiner;

/** A document database: Gson parses orders into trees, which are totalled, amended and printed. */
public final class GsonOrders extends DocumentStore<JsonObject> {
  private GsonOrders(Input input) {
    super(input, 4000, 3000);
  }

  @Override
  JsonObject parseNew() {
    StringJoiner items = new StringJoiner(",", "[", "]");
    for (int i = random.nextInt(1, 16); i > 0; i--) {
      items.add(
          ("{\"sku\":\"" + code() + "\",\"quantity\":" + random.nextInt(1, 9))
              + (",\"cents\":" + random.nextInt(100_000) + ",\"gift\":" + random.nextBoolean())
              + (",\"tags\":[\"" + code() + "\",\"caf\\u00e9\"]}"));
    }
    String text =
        ("{\"id\":" + random.nextInt(1 << 30) + ",\"customer\":{\"name\":\"" + code())
            + ("\",\"address\":{\"street\":\"" + code() + " Road\",\"floor\":null}}")
            + (",\"items\":" + items + "}");
    return JsonParser.parseString(text).getAsJsonObject();
  }

  private String code() {
    return Integer.toString(random.nextInt(1 << 30), 36);
  }

  @Override
  long use(JsonObject order) {
    long total = 0;
    for (JsonElement element : order.getAsJsonArray("items")) {
      JsonObject item = element.getAsJsonObject();
      total += item.get("quantity").getAsLong() * item.get("cents").getAsLong();
    }
    order.addProperty("total", total);
    JsonObject billing = order.getAsJsonObject("customer").deepCopy();
    check(billing.equals(order.get("customer")), "a copy equals its original");
    order.add("billing", billing);
    return total;
  }

  @Override
  String print(JsonObject order) {
    return order.toString();
  }

  public static void main(String[] args) throws Exception {
    run(args, input -> new GsonOrders(input).filled());
  }
}
