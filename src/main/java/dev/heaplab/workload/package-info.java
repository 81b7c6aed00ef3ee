/**
 * What runs on a simulated heap. Each workload has a package under this one, with a {@link
 * dev.heaplab.workload.WorkloadSpec}: a record of its request's fields, which fills in their
 * defaults and refuses bad values.
 */
@NullMarked
package dev.heaplab.workload;

import org.jspecify.annotations.NullMarked;
