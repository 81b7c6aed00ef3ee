#!/usr/bin/env bash
# The steps of docs/tuning.md: record, log, validate, sweep, apply and measure.
# Usage: tune.sh [URL], with HeapLab running there, and JDK 25, curl and jq on the path.
set -euo pipefail

url=${1:-http://127.0.0.1:8080}/v1
before='-XX:+UseSerialGC -Xms128m -Xmx128m'
work=$(mktemp -d)
id=shop-$$
api() { curl -sS --fail-with-body "$@"; }
clean_up() {
  for file in "$work/$id".*; do curl -s -o /dev/null -X DELETE "$url/inputs/${file##*/}"; done
  rm -r "$work"
}
trap clean_up EXIT
javac -d "$work" "$(dirname "$0")/Shop.java"
cd "$work"

# Submits the job on standard input, and prints it when it has succeeded.
job() {
  local answer
  answer=$(api "$url/$1" --json @-)
  while jq -e '.status == "queued" or .status == "running"' <<<"$answer" >/dev/null; do
    answer=$(api "$url/$1/$(jq -r .id <<<"$answer")?wait=60")
  done
  jq 'if .status == "succeeded" then . else error(.error.message) end' <<<"$answer"
}

# Runs the program on a JVM with these flags, uploads its log and prints the description.
log() {
  # shellcheck disable=SC2086
  java $2 "-Xlog:gc*:file=$id.$1.log" Shop >/dev/null
  api -T "$id.$1.log" "$url/inputs/"
}

replay() {
  jq -n --arg flags "$1" --argjson run "$run" '$run + {heap: {jvmFlags: $flags}}' | job runs
}

echo '1. Record'
api -o recorder.jar "$url/recorder"
java -jar recorder.jar -q -o "$id.recording" -- java -Xmx128m Shop >/dev/null
api -T "$id.recording" "$url/inputs/" | jq -c '{allocatedBytes, maxLiveBytes, bytes}'

echo '2. Log'
log first "$before" | jq -c '{jvmFlags, pauseMillis, throughput, kinds: [.kinds[] | {kind, pauses}]}'
run=$(jq -n --arg id "$id" '{workload: {type: "recording", input: "\($id).recording"},
                             calibration: {input: "\($id).first.log"}}')

echo '3. Validate'
replay "$before" >before.json
api "$url/runs/$(jq -r .id before.json)/validation?log=$id.first.log" |
  jq -r '.summary, (.figures[] | "\(.name): log \(.log), run \(.run), error \(.error)")'

echo '4. Sweep'
jq -n --arg flags "$before" --argjson run "$run" '{
  heap: {jvmFlags: $flags}, run: $run,
  vary: {"heap.youngSize": ["32m", "64m", "96m"], "heap.survivorRatio": [2, 4, 6],
         "heap.maxTenuringThreshold": [0, 1, 15]},
  objective: {minimize: "result.predicted.pauseMillis"}}' | job sweeps >sweep.json
jq -r '.result.rankings[0] | .summary, .jvmFlags' sweep.json
after=$(jq -r '.result.rankings[0].jvmFlags' sweep.json)
replay "$after" >after.json

echo '5. Apply, and measure three runs of each'
for i in 1 2 3; do
  log "before$i" "$before" >>before.logs
  log "after$i" "$after" >>after.logs
done
for side in before after; do
  jq -rs --arg side $side --slurpfile run $side.json '
    def median: sort | .[length / 2 | floor] | round;
    def predicted($name): $run[0].result.predicted |
      "\(.[$name] | round) (\(.ranges[$name].low | round) to \(.ranges[$name].high | round))";
    "\($side): all pauses predicted \(predicted("pauseMillis")), measured \(map(.pauseMillis) | median) ms;" +
    " longest predicted \(predicted("maxPauseMillis")), measured \(map([.kinds[].maxMillis] | max) | median) ms;" +
    " run time \(map(.elapsedMillis) | median) ms"' $side.logs
done
