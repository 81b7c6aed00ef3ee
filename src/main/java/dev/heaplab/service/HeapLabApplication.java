package dev.heaplab.service;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesBinding;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts the service. */
@SpringBootApplication(
    exclude = {UserDetailsServiceAutoConfiguration.class, ErrorMvcAutoConfiguration.class})
@EnableConfigurationProperties(Settings.class)
@EnableScheduling
public class HeapLabApplication {
  public static void main(String[] args) {
    // Requests run on virtual threads, which are not preempted. With only a carrier for each
    // processor, a few that compute would keep all others waiting, and the liveness probe too.
    System.getProperties().putIfAbsent("jdk.virtualThreadScheduler.parallelism", "200");
    SpringApplication.run(HeapLabApplication.class, args);
  }

  @Bean
  @ConfigurationPropertiesBinding
  static Settings.SizeConverter sizeConverter() {
    return new Settings.SizeConverter();
  }
}
