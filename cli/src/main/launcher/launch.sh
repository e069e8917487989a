# Sourced by both launchers, after find-jdk.sh. They set $jar and $jvm_options.

# HotSpot's cache of loaded classes and method profiles. Gleaner only starts slower without it.
cache=${jar%.jar}.aot

# HotSpot would take old code from a stale cache without a word, so a cache bears its jar's date.
is_trained() {
  [[ -e $cache && ! $cache -nt $jar && ! $cache -ot $jar ]]
}

train() {
  local draft=$cache.$$
  # A cache that cannot be made is left empty, so that the next start does not try again.
  "$JAVA_HOME/bin/java" "@$jvm_options" "-XX:AOTCacheOutput=$draft" -jar "$jar" \
    run -Xmx24m -cp "$jar" dev.gleaner.cli.Training </dev/null &>/dev/null || : >"$draft"
  touch -r "$jar" "$draft"
  mv -f "$draft" "$cache"
}

launch() {
  local flags
  read -ra flags <<<"${GLEANER_JVM_FLAGS:-}"
  if ! is_trained && [[ -w ${jar%/*} ]]; then
    if [[ -t 2 ]]; then echo 'gleaner: preparing for quick starts, once...' >&2; fi
    train
  fi
  if is_trained && [[ -s $cache ]]; then flags=("-XX:AOTCache=$cache" ${flags[@]+"${flags[@]}"}); fi
  exec "$JAVA_HOME/bin/java" "@$jvm_options" ${flags[@]+"${flags[@]}"} -jar "$jar" "$@"
}
