/** What the collectors and workloads say of themselves, for clients that build forms. */
@NullMarked
package dev.heaplab.service.catalog;

import org.jspecify.annotations.NullMarked;
