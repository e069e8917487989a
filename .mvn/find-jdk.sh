# Sourced by ./build, ./gleaner and .ci/run.

# Whether the folder holds a whole JDK 25. Reads its release file: starting a JVM to ask is slow.
is_jdk25() {
  [[ -x $1/bin/javac && -r $1/release && $(<"$1/release") =~ JAVA_VERSION=\"25[.\"-] ]]
}

# Exports JAVA_HOME as the first JDK 25 among JAVA_HOME, the PATH and the usual install folders.
find_jdk() {
  local home javac
  if is_jdk25 "${JAVA_HOME:-}"; then
    export JAVA_HOME
    return
  fi
  local homes=()
  while IFS= read -r javac; do
    javac=$(readlink -f "$javac")
    homes+=("${javac%/bin/javac}")
  done < <(type -ap javac)
  for home in ${homes[@]+"${homes[@]}"} /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    ~/.sdkman/candidates/java/* ~/.jdks/* ~/.asdf/installs/java/* ~/.local/share/mise/installs/java/* \
    {,~}/Library/Java/JavaVirtualMachines/*/Contents/Home; do
    if is_jdk25 "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  return 1
}

require_jdk() {
  find_jdk && return
  cat >&2 <<'MESSAGE'
Gleaner needs a JDK 25, and there is none in JAVA_HOME, on the PATH or in the usual install folders.
Install one, for example with `apt install openjdk-25-jdk` or from https://adoptium.net,
and set JAVA_HOME to it if it is in an unusual place.
MESSAGE
  exit 1
}
