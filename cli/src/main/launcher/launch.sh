# Sourced by both launchers, after find-jdk.sh. They set $jar, and $launcher to this folder.

# HotSpot's cache of loaded classes and method profiles. Gleaner only starts slower without it.
cache=${jar%.jar}.aot

java=("$JAVA_HOME/bin/java" "@$launcher/jvm.options" "-Dgleaner.jit.directives=$launcher/jit.json")

# HotSpot would take old code from a stale cache without a word, so a cache bears its jar's date.
is_trained() {
  [[ -e $cache && ! $cache -nt $jar && ! $cache -ot $jar ]]
}

train() {
  local draft=$cache.$$
  # A cache that cannot be made is left empty, so that the next start does not try again.
  "${java[@]}" "-XX:AOTCacheOutput=$draft" -jar "$jar" \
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
  exec "${java[@]}" ${flags[@]+"${flags[@]}"} -jar "$jar" "$@"
}
