package dev.heaplab.plan.g1.regions;

import dev.heaplab.heap.stats.SpaceKind;
import dev.heaplab.heap.stats.SpaceRole;
import dev.heaplab.settings.Spelling;

/** What a region is used for. */
public enum RegionKind {
  EDEN(SpaceRole.YOUNG, "New objects"),
  SURVIVOR(SpaceRole.YOUNG, "Young objects that have been copied"),
  OLD(SpaceRole.OLD, "Promoted objects"),
  HUMONGOUS(SpaceRole.OLD, "Objects of more than half a region, each in regions of its own"),
  FREE(SpaceRole.FREE, "Regions that are not in use");

  @SuppressWarnings("ImmutableEnumChecker") // a record of strings and an enum
  private final SpaceKind space;

  RegionKind(SpaceRole role, String help) {
    space = new SpaceKind(Spelling.of(this), role, help);
  }

  public SpaceKind space() {
    return space;
  }

  public boolean isYoung() {
    return space.role() == SpaceRole.YOUNG;
  }

  public boolean isOld() {
    return space.role() == SpaceRole.OLD;
  }
}
