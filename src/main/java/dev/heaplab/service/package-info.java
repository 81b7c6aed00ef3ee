/** The HTTP service, one subpackage for each feature. */
@NullMarked
package dev.heaplab.service;

import org.jspecify.annotations.NullMarked;
