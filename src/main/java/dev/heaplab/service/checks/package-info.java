/** The ordering checker as jobs. */
@NullMarked
package dev.heaplab.service.checks;

import org.jspecify.annotations.NullMarked;
