package dev.heaplab.recorder.journal;

/**
 * The journal's three files.
 *
 * <pre>
 * samples  the status, then an entry for each sample in order of birth:
 *          class:4 interval:4 size:8 proofs:1 alive:8 dead:8
 * notes    the JVM, classes, collections and progress, each behind its tag
 * looks    what was seen in the windows, in order of time; missing if stores are not recorded
 * </pre>
 *
 * Entries have one size, so that a death can be filled in long after the birth.
 */
final class Layout {
  static final String SAMPLES = "samples";
  static final String NOTES = "notes";
  static final String LOOKS = "looks";
  static final int STATUS_BYTES = 6 * Long.BYTES;
  static final int BIRTH_BYTES = 16;
  static final int DEATH_BYTES = 17;
  static final int ENTRY_BYTES = BIRTH_BYTES + DEATH_BYTES;

  /** In place of {@code alive}, until the sample is closed. */
  static final long OPEN = -1;

  static final int CLASS_NOTE = 0;
  static final int FULL_COLLECTION_NOTE = 1;
  static final int EXPLICIT_COLLECTION_NOTE = 2;
  static final int PROGRESS_NOTE = 3;
  static final int IDENTITY_NOTE = 4;
  static final int SOFTLY_HELD_NOTE = 5;

  private Layout() {}
}
