/**
 * Sums up a log in one pass and in constant memory: whose it is, its JVM, its pauses and its flow
 * of bytes and time.
 */
@NullMarked
package dev.heaplab.hotspot.log.survey;

import org.jspecify.annotations.NullMarked;
