/** What runs and heaps report. The records are named as the API's JSON is. */
@NullMarked
package dev.heaplab.runtime.result;

import org.jspecify.annotations.NullMarked;
