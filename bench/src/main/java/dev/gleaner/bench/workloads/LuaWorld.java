package dev.gleaner.bench.workloads;

import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.lib.jse.JsePlatform;

/** A game's scripts: LuaJ moves, equips and replaces entities made of tables and closures. */
public final class LuaWorld extends Workload {
  private static final String SCRIPT =
      """
      local world, spawned = {}, 0
      local Vector = {}
      local function vector(x, y) return setmetatable({x = x, y = y}, Vector) end
      Vector.__add = function(a, b) return vector((a.x + b.x) % 4096, (a.y + b.y) % 4096) end

      local function spawn()
        spawned = spawned + 1
        local health = math.random(20, 100)
        return {
          id = spawned,
          name = "entity " .. spawned,
          position = vector(math.random(4096), math.random(4096)),
          bag = {"item " .. math.random(1000)},
          hurt = function(damage) health = health - damage return health end,
        }
      end

      function populate(seed, count)
        math.randomseed(seed)
        for i = 1, count do world[i] = spawn() end
      end

      function play(turns)
        local score, count = 0, #world
        for _ = 1, turns do
          local slot = math.random(count)
          local entity = world[slot]
          entity.position = entity.position + vector(math.random(9), math.random(9))
          table.insert(entity.bag, "item " .. math.random(1000))
          if entity.hurt(math.random(30)) <= 0 then
            score = score + #table.concat(entity.bag, ", ") + entity.position.x
            world[slot] = spawn()
          end
        end
        return score
      end

      function census()
        local total = 0
        for _, entity in ipairs(world) do
          assert(entity.name == "entity " .. entity.id and entity.hurt(0) > 0)
          total = total + #entity.bag + entity.position.y
        end
        return total
      end
      """;

  private final Globals globals = JsePlatform.standardGlobals();

  private LuaWorld(Input input) {
    super(input);
    globals.load(SCRIPT, "world").call();
    globals
        .get("populate")
        .call(LuaValue.valueOf(random.nextInt(1 << 30)), LuaValue.valueOf(scaled(56_000)));
  }

  @Override
  long iterate() {
    return globals.get("play").call(LuaValue.valueOf(scaled(24_000))).checklong();
  }

  @Override
  long finish() {
    return globals.get("census").call().checklong();
  }

  public static void main(String[] args) throws Exception {
    run(args, LuaWorld::new);
  }
}
