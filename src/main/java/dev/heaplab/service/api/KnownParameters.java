package dev.heaplab.service.api;

import dev.heaplab.settings.Spelling;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.util.UriComponentsBuilder;

/** Refuses a query parameter that would have no effect: one that its route lacks, or a repeat. */
final class KnownParameters implements HandlerInterceptor {
  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (request.getQueryString() == null || !(handler instanceof HandlerMethod route)) {
      return true;
    }
    List<Parameter> arguments = List.of(route.getMethod().getParameters());
    List<String> known = arguments.stream().flatMap(KnownParameters::namesOf).toList();
    // Not the servlet's parameters: asking for those would use up a body that looks like a form.
    UriComponentsBuilder.newInstance()
        .query(request.getQueryString())
        .build()
        .getQueryParams()
        .forEach(
            (name, values) -> {
              if (!known.contains(name)) {
                throw unknown(name, known);
              }
              if (values.size() > 1) {
                throw Refusal.badField(
                    Spelling.shorten(name), "is in the query more than once; give it once");
              }
            });
    return true;
  }

  private static Refusal unknown(String name, List<String> known) {
    return new Refusal(
        HttpStatus.BAD_REQUEST,
        Spelling.show(name)
            + " is not a parameter; this route takes "
            + (known.isEmpty() ? "none" : String.join(", ", known)));
  }

  private static Stream<String> namesOf(Parameter argument) {
    if (argument.getType() == Paging.class) {
      return Stream.of("limit", "after");
    }
    if (argument.getType() == Wait.class) {
      return Stream.of("wait");
    }
    if (argument.isAnnotationPresent(ModelAttribute.class)) {
      return Stream.of(argument.getType().getRecordComponents()).map(RecordComponent::getName);
    }
    return Stream.ofNullable(argument.getAnnotation(RequestParam.class))
        .map(declared -> declared.value().isEmpty() ? argument.getName() : declared.value());
  }
}
