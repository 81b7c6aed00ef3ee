/** The second half of the load run: requests that are legal, and as large as the limits allow. */
package dev.heaplab.service.load;
