package dev.heaplab.check;

import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.json.JsonMapper;

/** A litmus program with the outcomes that herd7 gives under each model. */
record HerdProgram(
    String name,
    List<List<Litmus.Operation>> threads,
    Map<String, Set<Map<String, Integer>>> outcomes) {

  static List<HerdProgram> all() {
    return JsonMapper.shared()
        .readerFor(HerdProgram.class)
        .<HerdProgram>readValues(HerdProgram.class.getResourceAsStream("/check/litmus.jsonl"))
        .readAll();
  }

  @Override
  public String toString() {
    return name;
  }
}
