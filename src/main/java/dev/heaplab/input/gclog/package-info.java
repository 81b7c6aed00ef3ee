/** A JVM's GC log as an upload: which collector wrote it, and what it shows. */
@NullMarked
package dev.heaplab.input.gclog;

import org.jspecify.annotations.NullMarked;
