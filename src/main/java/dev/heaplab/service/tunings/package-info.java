/**
 * Tunings as jobs. Each replay that the search wants is a trial, and whichever instance ends a
 * round's last trial asks the search again.
 */
@NullMarked
package dev.heaplab.service.tunings;

import org.jspecify.annotations.NullMarked;
