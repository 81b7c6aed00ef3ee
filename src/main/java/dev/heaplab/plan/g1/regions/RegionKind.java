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

  private final SpaceRole role;
  private final String help;

  RegionKind(SpaceRole role, String help) {
    this.role = role;
    this.help = help;
  }

  public SpaceKind space() {
    return new SpaceKind(Spelling.of(this), role, help);
  }

  public boolean isYoung() {
    return role == SpaceRole.YOUNG;
  }

  public boolean isOld() {
    return role == SpaceRole.OLD;
  }
}
