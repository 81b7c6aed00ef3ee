/** The database, the data directory, and the budget for what is kept in them. */
@NullMarked
package dev.heaplab.service.storage;

import org.jspecify.annotations.NullMarked;
