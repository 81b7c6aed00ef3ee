/** Finds a JVM's options in pasted text, and reads them as HotSpot does. */
@NullMarked
package dev.heaplab.settings.flags;

import org.jspecify.annotations.NullMarked;
