/** The conventions that every route shares: JSON, sizes, pages and problem details. */
@NullMarked
package dev.heaplab.service.api;

import org.jspecify.annotations.NullMarked;
