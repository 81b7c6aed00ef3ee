/**
 * The command line. {@code tune} searches in simulation and proves its advice on the real JVM; with
 * no subcommand the jar is the service.
 */
@NullMarked
package dev.heaplab.cli;

import org.jspecify.annotations.NullMarked;
