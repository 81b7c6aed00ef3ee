package dev.heaplab.service.security;

import dev.heaplab.service.api.Problems;
import dev.heaplab.service.api.Refusal;
import dev.heaplab.settings.Spelling;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Keeps another site's page from driving a service that has no token. Such a page either sends its
 * own {@code Origin}, or has pointed its own name at this machine (DNS rebinding) and sends that
 * name as the {@code Host}. An address cannot be rebound, so any is accepted.
 */
final class SameSiteFilter extends OncePerRequestFilter {
  private static final Pattern ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}|\\[[0-9a-fA-F:.]+]");

  private final RequestMatcher guarded;
  private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  SameSiteFilter(RequestMatcher guarded, List<String> allowedHosts) {
    this.guarded = guarded;
    names.add("localhost");
    names.addAll(allowedHosts);
  }

  @Override
  protected void doFilterInternal(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws ServletException, IOException {
    String objection = guarded.matches(request) ? objection(request) : null;
    if (objection == null) {
      chain.doFilter(request, response);
    } else {
      Problems.send(new Refusal(HttpStatus.FORBIDDEN, objection), response);
    }
  }

  private @Nullable String objection(HttpServletRequest request) {
    String name = request.getServerName();
    if (!names.contains(name) && !ADDRESS.matcher(name).matches()) {
      return "Host is "
          + Spelling.show(name)
          + ", but without heaplab.api-token it must be localhost, an IP address or one of"
          + " heaplab.allowed-hosts";
    }
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null
        && !origin
            .replaceFirst("^https?://", "")
            .equalsIgnoreCase(request.getHeader(HttpHeaders.HOST))) {
      return "Origin is "
          + Spelling.show(origin)
          + ", but without heaplab.api-token only HeapLab's own page may call it";
    }
    // An image or script tag sends no Origin. A link that the user follows is harmless.
    if ("cross-site".equals(request.getHeader("Sec-Fetch-Site"))
        && !"document".equals(request.getHeader("Sec-Fetch-Dest"))) {
      return "Sec-Fetch-Site is cross-site, but without heaplab.api-token only HeapLab's own page"
          + " may call it";
    }
    return null;
  }
}
