/** What a real JVM is told and what it says: its flags, its ergonomics and its GC log. */
@NullMarked
package dev.heaplab.hotspot;

import org.jspecify.annotations.NullMarked;
