# The heaplab.* settings and their defaults are in Settings.java; docs/operations.md explains them.
server:
  address: 127.0.0.1
  tomcat:
    # A client that is still sending when it is refused must be able to read the refusal.
    max-swallow-size: 128MB

spring:
  application:
    name: heaplab
  main:
    banner-mode: "off"
  lifecycle:
    timeout-per-shutdown-phase: 10s
  mvc:
    async:
      # Above the longest ?wait=.
      request-timeout: 90s
    formcontent:
      filter:
        # It would consume an upload that curl --data-binary labels as a form.
        enabled: false
  servlet:
    multipart:
      enabled: false
  task:
    scheduling:
      pool:
        # One for each periodic task, so that one held up by the database delays no other.
        size: 14

management:
  endpoints:
    web:
      exposure:
        include: health, prometheus
  endpoint:
    health:
      show-details: always
      probes:
        enabled: true

logging:
  level:
    com.github.kagkarlsson: warn
    com.zaxxer.hikari: warn
    org.flywaydb: warn
    org.springframework.web.servlet.PageNotFound: error
