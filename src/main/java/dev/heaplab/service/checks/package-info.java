/** The ordering checker as jobs, and the library of protocols. */
@NullMarked
package dev.heaplab.service.checks;

import org.jspecify.annotations.NullMarked;
