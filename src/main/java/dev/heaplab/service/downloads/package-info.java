/** What the service hands out for use elsewhere. */
@NullMarked
package dev.heaplab.service.downloads;

import org.jspecify.annotations.NullMarked;
