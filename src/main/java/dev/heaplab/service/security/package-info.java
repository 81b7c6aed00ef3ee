/** Who may use the service: the bearer token, and the guards that apply without one. */
@NullMarked
package dev.heaplab.service.security;

import org.jspecify.annotations.NullMarked;
