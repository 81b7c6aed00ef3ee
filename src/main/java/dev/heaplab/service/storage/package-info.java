/**
 * The database, the data directory, and the budget for what is kept in them.
 *
 * <p>On PostgreSQL, every write is a transaction that begins at the {@link
 * dev.heaplab.service.storage.Fence}. Nothing depends on a session, so a pooler may hand each
 * transaction to another connection.
 */
@NullMarked
package dev.heaplab.service.storage;

import org.jspecify.annotations.NullMarked;
