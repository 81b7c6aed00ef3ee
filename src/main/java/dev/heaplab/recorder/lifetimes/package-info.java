/**
 * From bounds on each death to lifetimes. Collections show only that an object died between two of
 * them, which statisticians call interval censoring. The distribution of each class is estimated
 * from all its bounds together (Turnbull, 1976), and each death is drawn from the part of that
 * distribution which lies within its own bounds.
 */
@NullMarked
package dev.heaplab.recorder.lifetimes;

import org.jspecify.annotations.NullMarked;
