package dev.heaplab.service;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Starts the service. */
@SpringBootApplication
public class HeapLabApplication {
  public static void main(String[] args) {
    SpringApplication.run(HeapLabApplication.class, args);
  }
}
