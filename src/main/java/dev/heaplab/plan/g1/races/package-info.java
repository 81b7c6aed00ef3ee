/** The races of G1's barriers, as the checker stages them with the production code. */
@NullMarked
package dev.heaplab.plan.g1.races;

import org.jspecify.annotations.NullMarked;
