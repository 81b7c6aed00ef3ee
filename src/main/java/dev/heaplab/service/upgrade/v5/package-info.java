/**
 * What a heap's definition meant under schemas V2 to V5, which stored it as it was sent. Migrations
 * V2 and V6 read definitions with this code and with none of today's, so that neither changes with
 * a release. Its faults are part of what those heaps mean: nothing here may change.
 */
@NullMarked
package dev.heaplab.service.upgrade.v5;

import org.jspecify.annotations.NullMarked;
