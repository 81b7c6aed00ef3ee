package dev.heaplab.plan.g1;

import dev.heaplab.settings.Spelling;
import dev.heaplab.stats.SpaceKind;
import dev.heaplab.stats.SpaceRole;

/** What a region is used for. */
enum RegionKind {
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

  SpaceKind space() {
    return new SpaceKind(Spelling.of(this), role, help);
  }

  boolean isYoung() {
    return role == SpaceRole.YOUNG;
  }

  boolean isOld() {
    return role == SpaceRole.OLD;
  }
}
