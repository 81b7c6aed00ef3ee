/** Uploaded traces and heap dumps, and how they reach the instance that runs them. */
@NullMarked
package dev.heaplab.service.inputs;

import org.jspecify.annotations.NullMarked;
