package dev.heaplab.hotspot.flags;

import static dev.heaplab.runtime.Heaps.MIB;
import static dev.heaplab.runtime.Heaps.ofFlags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heaplab.runtime.Heaps;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text with two JVMs or a size in doubt. A {@code ~} stands for the end of a line. */
class DoubtsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          export H="-Xmx1g"~if [ -z "$H" ]; then~  H="-Xmx128m"~fi~exec java $H -jar a.jar # -Xmx1g # -Xmx128m
          H=-Xmx1g~[ -n "$SMALL" ] && H=-Xmx128m~java $H Main # -Xmx1g # -Xmx128m
          O=-Xmx1g~if $big; then O="$O -Xmx4g"; fi # -Xmx1g # -Xmx4g
          if $big; then O=-Xmx4g; fi~java -Xmx1g $O Main # -Xmx1g # -Xmx4g
          O=-Xmx1g~O="-Xmx2g $O" # -Xmx1g # -Xmx2g
          if $big; then N=8; else N=2; fi~java -Xmx${N}g Main # 8 # 2
          a:~  environment:~    JAVA_OPTS: -Xmx1g~b:~  environment:~    JAVA_OPTS: -Xmx128m # -Xmx1g # -Xmx128m
          a:~  image: x~  environment:~    - JAVA_TOOL_OPTIONS=-Xmx1g~b:~  image: y~  command: java -XX:+UseSerialGC Main # -Xmx1g # UseSerialGC
          BROKER_HEAP_OPTS="-Xmx6g"~ZOOKEEPER_HEAP_OPTS="-Xmx512m" # -Xmx6g # -Xmx512m
          spark.driver.extraJavaOptions -Xms1g -Xmx1g~spark.executor.extraJavaOptions -XX:+UseSerialGC # -Xmx1g # UseSerialGC
          org.gradle.jvmargs=-Xmx2g~kotlin.daemon.jvmargs=-Xmx1g # -Xmx2g # -Xmx1g
          <argLine>-Xmx1g</argLine></plugin><plugin><argLine>-Xmx2g</argLine> # -Xmx1g # -Xmx2g
          spark-submit --driver-memory 2g --executor-memory 8g # driver-memory=2g # executor-memory=8g
          SOLR_HEAP=8g~GC_TUNE="-XX:+UseG1GC -Xmx512m" # SOLR_HEAP=8g # -Xmx512m
          MAX_HEAP_SIZE="4G"~HEAP_NEWSIZE="800M" # MAX_HEAP_SIZE=4G # HEAP_NEWSIZE=800M
          - name: ES_HEAP_SIZE~  value: "2g"~- name: JAVA_OPTS~  value: -XX:MaxRAM=1g # ES_HEAP_SIZE=2g # -Xmx
          """)
  void isRefusedWithTheValuesInConflict(String text, String one, String other) {
    assertThatThrownBy(() -> ofFlags(text.replace('~', '\n')))
        .hasMessageContainingAll("jvmFlags has", one, other, "jcmd PID VM.flags");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-Xmx1g~-Xss1m~-server~-Xmx64m",
        "O=-Xmx1g~O=\"$O -Xmx64m\"",
        "O=(-Xmx1g)~O+=(-Xmx64m)",
        "if [ -z \"$H\" ]; then~  H=\"-Xmx64m\"~fi~java $H Main",
        "H=-Xmx64m~if $old; then LOG=-Xloggc:a; else LOG=-Xlog:gc; fi~java $H $LOG $MAIN_CLASS",
        "a:~  environment:~    JAVA_OPTS: -Xmx64m~b:~  environment:~    JAVA_OPTS: -Xmx64M",
        "app:~  image: x~  mem_limit: 512m~  command: java -Xmx64m Main~db:~  image: postgres",
        "#SOLR_HEAP=8g~SOLR_HEAP=64m~OPTS=-Xmx64m",
        "#N=512~N=64~java -Xmx${N}m -Dheap.size=1g -XX:MaxDirectMemorySize=1g Main"
      })
  void isNotSeenWhereTheTextSettlesIt(String text) {
    assertThat(ofFlags(text.replace('~', '\n')).echo()).containsEntry("size", 64 * MIB);
  }

  @Test
  void aFieldSettlesIt() {
    String text = "SOLR_HEAP=8g\nA=-Xmx1g\nB=-Xmx2g";
    assertThat(Heaps.of(Map.of("size", "64m", "jvmFlags", text)).echo())
        .containsEntry("size", 64 * MIB);
  }
}
