/** The routes and answers that all kinds of job have in common. */
@NullMarked
package dev.heaplab.service.jobs.web;

import org.jspecify.annotations.NullMarked;
