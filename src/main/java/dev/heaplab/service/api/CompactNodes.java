package dev.heaplab.service.api;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Makes the nodes of one parsed request, at about half the usual size for a script's small ops. */
final class CompactNodes extends JsonNodeFactory {
  private static final long serialVersionUID = 1;
  private static final int RECENT_STRINGS = 256;

  private final @Nullable StringNode[] recent = new StringNode[RECENT_STRINGS];

  /** The most that a token adds to a tree, by the layout of Jackson's nodes on HotSpot. */
  static long bytesOf(JsonToken token) {
    return switch (token) {
      case START_OBJECT -> 112;
      case START_ARRAY -> 104;
      case VALUE_STRING -> 64;
      case PROPERTY_NAME -> 48;
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> 32;
      case END_OBJECT, END_ARRAY -> 0;
      default -> 8;
    };
  }

  @Override
  public ObjectNode objectNode() {
    return new ObjectNode(this, LinkedHashMap.newLinkedHashMap(1));
  }

  @Override
  public StringNode stringNode(String text) {
    int slot = Math.floorMod(text.hashCode(), RECENT_STRINGS);
    StringNode node = recent[slot];
    if (node == null || !node.stringValue().equals(text)) {
      node = super.stringNode(text);
      recent[slot] = node;
    }
    return node;
  }
}
