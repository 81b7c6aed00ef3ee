/** Migrations of stored data that SQL cannot express. The others are in {@code db/migration}. */
@NullMarked
package dev.heaplab.service.upgrade;

import org.jspecify.annotations.NullMarked;
