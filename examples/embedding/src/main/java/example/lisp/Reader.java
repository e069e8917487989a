package example.lisp;

import dev.gleaner.embed.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Turns text into forms. */
final class Reader {
  private static final Pattern TOKEN = Pattern.compile(";.*|[()']|[^\\s()';]+");

  private final Data data;
  private final Deque<String> tokens = new ArrayDeque<>();

  Reader(Data data, String text) {
    this.data = data;
    TOKEN.matcher(text).results().map(MatchResult::group).forEach(tokens::add);
    tokens.removeIf(token -> token.startsWith(";"));
  }

  boolean hasNext() {
    return !tokens.isEmpty();
  }

  Value next() {
    String token = tokens.poll();
    if (token == null || token.equals(")")) {
      throw new LispError("the parentheses do not match");
    }
    if (token.equals("'")) {
      return data.list(List.of(data.intern("quote"), next()));
    }
    if (!token.equals("(")) {
      return token.matches("-?\\d{1,9}") ? Value.of(Integer.parseInt(token)) : data.intern(token);
    }
    List<Value> items = new ArrayList<>();
    while (!")".equals(tokens.peek())) {
      items.add(next());
    }
    tokens.remove();
    return data.list(items);
  }
}
