package dev.gleaner.bench.workloads;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * A cache under skewed traffic. A hit relinks old entries, an update stores a young object in an
 * old one, and a miss evicts the entry that has gone longest unused.
 */
public final class LruCache extends Workload {
  private record Visit(long time, String page) {}

  private static final class Profile {
    final int id;
    final String name;
    final byte[] settings;
    final List<Visit> visits = new ArrayList<>(4);

    Profile(int id) {
      this.id = id;
      name = "Customer number " + id;
      settings = new byte[16 + id % 128];
    }
  }

  private static final int VISITS_KEPT = 4;

  private final int capacity = scaled(110_000);
  private final LinkedHashMap<String, Profile> cache = new LinkedHashMap<>(16, 0.75f, true);
  private long clock;

  private LruCache(Input input) {
    super(input);
    for (int id = capacity; id > 0; id--) {
      lookUp(id);
    }
  }

  private Profile lookUp(int id) {
    String key = "user:" + id;
    Profile profile = cache.get(key);
    if (profile == null) {
      profile = new Profile(id);
      cache.put(key, profile);
      if (cache.size() > capacity) {
        cache.pollFirstEntry();
      }
    }
    check(profile.id == id, "a key finds its own profile");
    return profile;
  }

  @Override
  long iterate() {
    long checksum = 0;
    for (int i = scaled(150_000); i > 0; i--) {
      double rank = random.nextDouble();
      Profile profile = lookUp((int) (rank * rank * rank * 3 * capacity));
      if (random.nextInt(3) == 0) {
        if (profile.visits.size() == VISITS_KEPT) {
          checksum += profile.visits.removeFirst().time();
        }
        profile.visits.add(new Visit(clock++, "/page/" + random.nextInt(10_000)));
        profile.settings[i % profile.settings.length]++;
      } else {
        checksum = checksum * 31 + (profile.name + ": " + profile.visits.size()).hashCode();
      }
    }
    return checksum;
  }

  @Override
  long finish() {
    check(cache.size() == capacity, "the cache is full");
    long checksum = 0;
    for (Profile profile : cache.values()) {
      checksum = checksum * 31 + profile.id + profile.settings[0];
      for (Visit visit : profile.visits) {
        checksum += visit.page().hashCode();
      }
    }
    return checksum;
  }

  public static void main(String[] args) throws Exception {
    run(args, LruCache::new);
  }
}
