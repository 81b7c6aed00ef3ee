package dev.heaplab.service.security;

import dev.heaplab.service.Settings;
import dev.heaplab.service.api.Problems;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.settings.InvalidSettingException;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Guards {@code /v1}. The web page, the API reference, health and metrics are open. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
  private static final RequestMatcher API =
      PathPatternRequestMatcher.withDefaults().matcher("/v1/**");
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
          + " connect-src 'self'; font-src 'self'; base-uri 'none'; form-action 'self';"
          + " frame-ancestors 'none'";

  private final Settings settings;

  SecurityConfiguration(Settings settings, ServerProperties server) {
    this.settings = settings;
    requireGuarded(server.getAddress(), settings);
  }

  static void requireGuarded(@Nullable InetAddress address, Settings settings) {
    boolean loopback = address != null && address.isLoopbackAddress();
    if (!loopback && settings.apiToken().isEmpty() && !settings.allowUnauthenticated()) {
      throw new InvalidSettingException(
          "server.address",
          "reaches beyond loopback, so anyone who can connect could use the service. Set"
              + " heaplab.api-token, or accept that with heaplab.allow-unauthenticated=true");
    }
  }

  @Bean
  SecurityFilterChain filters(HttpSecurity http) {
    // No cookie ever authenticates a request, so there is nothing for a CSRF token to protect.
    http.csrf(AbstractHttpConfigurer::disable)
        .logout(AbstractHttpConfigurer::disable)
        .requestCache(AbstractHttpConfigurer::disable)
        .sessionManagement(
            sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
        .headers(
            headers ->
                headers
                    .contentSecurityPolicy(
                        policy -> policy.policyDirectives(CONTENT_SECURITY_POLICY))
                    .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)));
    if (settings.apiToken().isEmpty()) {
      return http.addFilterBefore(
              new SameSiteFilter(API, settings.allowedHosts()), AnonymousAuthenticationFilter.class)
          .build();
    }
    return http.addFilterBefore(
            new BearerTokenFilter(settings.apiToken()), AnonymousAuthenticationFilter.class)
        .authorizeHttpRequests(
            requests ->
                requests
                    // The second half of a ?wait= request, which was let in already.
                    .dispatcherTypeMatchers(DispatcherType.ASYNC)
                    .permitAll()
                    .requestMatchers(API)
                    .authenticated()
                    .anyRequest()
                    .permitAll())
        .exceptionHandling(
            failures ->
                failures.authenticationEntryPoint(
                    (request, response, _) -> challenge(request, response)))
        .build();
  }

  @Bean
  RequestRejectedHandler rejectedRequests() {
    return (_, response, rejection) ->
        Problems.send(
            new Refusal(HttpStatus.BAD_REQUEST, String.valueOf(rejection.getMessage())), response);
  }

  private static void challenge(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String problem =
        request.getHeader(HttpHeaders.AUTHORIZATION) == null ? "missing" : "not accepted";
    response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"heaplab\"");
    Problems.send(
        new Refusal(
            HttpStatus.UNAUTHORIZED,
            "The token is "
                + problem
                + "; send heaplab.api-token as the header Authorization: Bearer TOKEN"),
        response);
  }
}
