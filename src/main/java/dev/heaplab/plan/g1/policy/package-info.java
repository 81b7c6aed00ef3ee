/** Which pause comes next, how large young is, and which old regions are worth collecting. */
@NullMarked
package dev.heaplab.plan.g1.policy;

import org.jspecify.annotations.NullMarked;
