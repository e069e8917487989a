// options: -Xmx8m
// stress: 1m
import java.util.*;
import org.luaj.vm2.*;
import org.luaj.vm2.lib.jse.JsePlatform;
import support.Jobs;

/** LuaJ compiles and runs a script: tables, closures, patterns, errors, coroutines and calls into Java. */
public class Lua {
  static final String SCRIPT = """
      local function tree(depth)
        if depth == 0 then return {value = math.random(100)} end
        return {left = tree(depth - 1), right = tree(depth - 1)}
      end
      local function sum(node) return node.value or sum(node.left) + sum(node.right) end
      local kept, total = tree(9), 0
      for i = 1, 12 do total = total + sum(tree(8)) end

      local counts, words = setmetatable({}, {__index = function() return 0 end}), {}
      for word in text:gmatch("%a+") do counts[word] = counts[word] + 1 end
      for word, count in pairs(counts) do words[#words + 1] = string.format("%s=%d", word:upper(), count) end
      table.sort(words, function(a, b) return a > b end)

      local squares = coroutine.wrap(function() for i = 1, 20 do coroutine.yield({i * i}) end end)
      for box in squares do total = total + box[1] end
      local _, failure = pcall(function() return kept.absent.field end)
      local list = luajava.newInstance("java.util.ArrayList")
      list:add(words[1])
      return table.concat({total, sum(kept), #words, #table.concat(words):gsub("=1", ""), math.sqrt(total), list:toString(), failure}, " ")
      """;

  static Object job(Random random) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 6000; i++) text.append(random.nextInt(4) == 0 ? ' ' : (char) ('a' + random.nextInt(8)));
    Globals globals = JsePlatform.standardGlobals();
    globals.set("text", text.toString());
    return globals.load("math.randomseed(" + random.nextInt(1000) + ")\n" + SCRIPT, "script").call();
  }

  public static void main(String[] args) throws Exception {
    Jobs.run(args, 13, Lua::job);
  }
}
