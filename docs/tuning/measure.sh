#!/usr/bin/env bash
# Measures the gains in docs/tuning.md: tunes real programs, and sets one against a random search.
# Usage: measure.sh FOLDER [compiler|memory|formatter|server|random]...
# Run it on an idle machine, after a build, with JDK 25, curl and jq on the path.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
port=${PORT:-18089}
mkdir -p "$1"
cd "$1"
shift

fetch() {
  [ -e "$2" ] || {
    "$root/mvnw" -q -f "$root/pom.xml" dependency:copy -Dartifact="$1" -DoutputDirectory="$PWD/download"
    mv download/*.jar "$2"
  }
}
fetch org.eclipse.jdt:ecj:3.41.0 ecj.jar
fetch com.google.googlejavaformat:google-java-format:1.37.0:jar:all-deps formatter.jar
fetch org.wiremock:wiremock-standalone:3.13.1 wiremock.jar
fetch org.apache.commons:commons-lang3:3.17.0:jar:sources sources.jar
mkdir -p sources stubs/mappings
(cd sources && jar xf ../sources.jar org)
compiler=(-jar ecj.jar -21 -nowarn -proc:none -proceedOnError -d none sources)
formatter=(-jar formatter.jar --dry-run sources/org/apache/commons/lang3/{builder,math}/*.java)

tune() {
  local name=$1
  shift
  java -jar "$root/target/heaplab.jar" tune --report "$name.json" --html "$name.html" "$@" >"$name.txt" 2>&1
  jq -r --arg name "$name" 'def both(f): "\(.before | f | round) → \(.after | f | round)";
    "| \($name) | `\(.presentFlags)` | \(.verdict) | `\(.jvmFlags)` | \(both(.pauseMillis)) | \(both(.maxPauseMillis))" +
    " | \(both(.elapsedMillis)) | \(both(.peakResidentBytes / 1048576)) | \(.tuningMillis / .before.elapsedMillis | round) |"' "$name.json"
}

server() {
  jq -n '{request: {urlPath: "/order"}, response: {body: ("{{request.query.id}} {{randomValue type=\"UUID\"}} " * 20),
    transformers: ["response-template"]}}' >stubs/mappings/order.json
  (while true; do curl -s --fail-early --rate 200/s "http://127.0.0.1:$port/order?id=[1-100000]" >/dev/null || sleep 0.2; done) &
  local load=$!
  tune server-latency --goal latency --stop-time 12s -- java -Xmx512m -jar wiremock.jar --bind-address 127.0.0.1 --port "$port" \
    --root-dir stubs --max-request-journal-entries 1000 || true
  kill $load
}

# The milliseconds that the formatter pauses for under some flags; a great many if it fails.
paused() {
  # shellcheck disable=SC2086
  if timeout 60 java $1 -Xlog:gc:file=random.log::filecount=0 "${formatter[@]}" >/dev/null 2>&1; then
    awk '/Pause .*ms$/ { sum += $NF } END { printf "%.0f\n", sum }' random.log
  else
    echo 999999
  fi
}

pick() { shift $((RANDOM % $#)) && choice=$1; }

# Draws from the options that tune searches, for as long as tune took.
random() {
  local end=$((SECONDS + $(jq '.tuningMillis / 1000 | round' formatter-pauses.json))) flags option
  RANDOM=1
  while [ $SECONDS -lt $end ]; do
    flags=-Xmx256m
    for option in '-XX:+UseSerialGC -XX:+UseParallelGC -XX:+UseG1GC' '-Xms16m -Xms128m -Xms256m' "$(seq -f -Xmn%gm 16 16 224)" \
      "$(printf -- '-XX:SurvivorRatio=%s ' 2 8 30)" "$(printf -- '-XX:MaxTenuringThreshold=%s ' 1 3 15)" \
      '-XX:+UseCompactObjectHeaders -XX:-UseCompactObjectHeaders'; do
      # shellcheck disable=SC2086
      pick $option
      flags+=" $choice"
    done
    echo "$(paused "$flags") $flags"
  done >random.txt
  for flags in "$(jq -r .jvmFlags formatter-pauses.json)" "$(sort -n random.txt | sed -n '1s/^[0-9]* //p')"; do
    echo "$(for _ in 1 2 3; do paused "$flags"; done | sort -n | sed -n 2p) ms, median of three: $flags"
  done
  echo "The random search made $(wc -l <random.txt) runs; its median one paused $(sort -n random.txt | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }') ms"
}

[ $# -gt 0 ] || set -- compiler memory formatter server random
for part in "$@"; do
  case $part in
  compiler) tune compiler-pauses -- java -Xmx512m "${compiler[@]}" ;;
  memory) tune compiler-memory --goal memory -- java -Xmx512m "${compiler[@]}" ;;
  formatter) tune formatter-pauses -- java -XX:+UseSerialGC -Xms16m -Xmx256m "${formatter[@]}" ;;
  server) server ;;
  random) random ;;
  esac
done
