/** Named heaps: durable definitions, whose contents live in the server's memory. */
@NullMarked
package dev.heaplab.service.heaps;

import org.jspecify.annotations.NullMarked;
