/**
 * How a user's words become values: sizes, names, declared settings, and the errors for each. Also
 * the {@link dev.heaplab.settings.Registry} through which collectors, formats and workloads are
 * found.
 */
@NullMarked
package dev.heaplab.settings;

import org.jspecify.annotations.NullMarked;
