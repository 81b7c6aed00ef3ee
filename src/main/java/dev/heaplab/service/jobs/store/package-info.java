/** Jobs in the database: their rows, long documents, records, trials and held inputs. */
@NullMarked
package dev.heaplab.service.jobs.store;

import org.jspecify.annotations.NullMarked;
