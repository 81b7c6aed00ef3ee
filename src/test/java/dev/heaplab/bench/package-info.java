/**
 * Benchmarks and long experiments, which print the tables of docs/performance.md. Their names keep
 * them out of the test run; {@code ./mvnw -q test -Dtest=NAME} runs one.
 */
package dev.heaplab.bench;
