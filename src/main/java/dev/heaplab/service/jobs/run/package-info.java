/** One attempt at a job on this instance, and the changes of state that it makes. */
@NullMarked
package dev.heaplab.service.jobs.run;

import org.jspecify.annotations.NullMarked;
