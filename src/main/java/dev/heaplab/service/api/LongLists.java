package dev.heaplab.service.api;

import dev.heaplab.workload.script.Script;
import dev.heaplab.workload.script.ScriptOp;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.module.SimpleModule;

/**
 * Leaves a long script's ops as they are in its tree, where nodes would take ten times the room.
 */
final class LongLists extends SimpleModule {
  private static final long serialVersionUID = 1;
  private static final int MOST_AS_NODES = 100;

  interface WithOps {
    @JsonSerialize(using = Writer.class)
    List<ScriptOp> ops();
  }

  private record Items(List<?> items) implements Streamed {
    @Override
    public void writeTo(JsonGenerator out) {
      out.writeStartArray();
      items.forEach(out::writePOJO);
      out.writeEndArray();
    }
  }

  static final class Writer extends ValueSerializer<List<?>> {
    @Override
    public void serialize(List<?> items, JsonGenerator out, SerializationContext context) {
      // Of JSON's generators, only the one that builds a tree has no target.
      if (items.size() > MOST_AS_NODES && out.streamWriteOutputTarget() == null) {
        out.writeEmbeddedObject(new Items(items));
      } else {
        out.writeStartArray();
        items.forEach(item -> context.writeValue(out, item));
        out.writeEndArray();
      }
    }
  }

  LongLists() {
    setMixInAnnotation(Script.class, WithOps.class);
  }
}
