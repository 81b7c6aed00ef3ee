package dev.heaplab.service.upgrade.v5;

/** An option, with its place among the text's words. */
record Option(String text, int position, Reach reach) {
  enum Reach {
    COMMAND_LINE,
    ENVIRONMENT,
    PROGRAM,
    OTHER_VERSIONS
  }
}
