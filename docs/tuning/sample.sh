#!/usr/bin/env bash
# Makes the web page's sample again: a recording of the shop, and its logs on G1 and Serial.
# Run it on an idle machine, after a build, with JDK 25 on the path.
set -euo pipefail
cd "$(dirname "$0")/../.."
samples=src/main/resources/static/samples
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

javac -d "$work" docs/tuning/Shop.java
shop=(-Xmx256m -cp "$work" Shop 600000)
java -jar target/heaplab-recorder.jar -q -o $samples/shop.recording -- java -XX:+UseG1GC "${shop[@]}"
for collector in G1 Serial; do
  java -XX:+Use${collector}GC "-Xlog:gc*:file=$work/$collector.log" "${shop[@]}"
  gzip -n <"$work/$collector.log" >"$samples/shop-${collector,,}.log.gz"
done
