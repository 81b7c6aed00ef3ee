/** A workload drawn from distributions of size and lifetime. */
@NullMarked
package dev.heaplab.workload.synthetic;

import org.jspecify.annotations.NullMarked;
