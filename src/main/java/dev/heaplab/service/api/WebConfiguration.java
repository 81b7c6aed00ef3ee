package dev.heaplab.service.api;

import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.catalina.core.StandardHost;
import org.apache.coyote.ContinueResponseTiming;
import org.apache.coyote.http11.AbstractHttp11Protocol;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.http.MediaType;
import org.springframework.web.accept.ContentNegotiationStrategy;
import org.springframework.web.accept.HeaderContentNegotiationStrategy;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lets a controller take its JSON body as an {@link ObjectNode}, its {@link Paging} and its {@link
 * Wait}.
 */
@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {
  private final JsonBodies bodies;

  WebConfiguration(JsonBodies bodies) {
    this.bodies = bodies;
  }

  @Bean
  JsonMapper jsonMapper() {
    return Json.MAPPER;
  }

  @Bean
  WebServerFactoryCustomizer<TomcatServletWebServerFactory> refusals() {
    return factory -> {
      // A client that stalls then holds no thread that another could use.
      factory.addProtocolHandlerCustomizers(
          protocol -> protocol.setExecutor(new VirtualThreadExecutor("http-")));
      // curl then hears that an upload is too large before it sends any of it.
      factory.addProtocolHandlerCustomizers(
          protocol ->
              ((AbstractHttp11Protocol<?>) protocol)
                  .setContinueResponseTiming(
                      ContinueResponseTiming.ON_REQUEST_BODY_READ.toString()));
      factory.addContextCustomizers(
          context ->
              ((StandardHost) context.getParent())
                  .setErrorReportValveClass(ProblemValve.class.getName()));
    };
  }

  /** The API answers in JSON whatever the client accepts: a 406 would come after the deed. */
  @Override
  public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
    ContentNegotiationStrategy byHeader = new HeaderContentNegotiationStrategy();
    negotiation.strategies(
        List.of(
            request ->
                servlet(request).getRequestURI().startsWith("/v1/")
                    ? List.of(MediaType.APPLICATION_JSON)
                    : byHeader.resolveMediaTypes(request)));
  }

  private static HttpServletRequest servlet(NativeWebRequest request) {
    return Objects.requireNonNull(request.getNativeRequest(HttpServletRequest.class));
  }

  @Override
  public void addViewControllers(ViewControllerRegistry registry) {
    registry.addViewController("/api").setViewName("forward:/api/index.html");
    registry.addViewController("/api/").setViewName("forward:/api/index.html");
  }

  @Override
  public void addInterceptors(InterceptorRegistry registry) {
    registry.addInterceptor(new KnownParameters()).addPathPatterns("/v1/**");
  }

  @Override
  public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
    resolvers.add(new Argument<>(ObjectNode.class, bodies::read));
    resolvers.add(new Argument<>(Paging.class, Paging::of));
    resolvers.add(new Argument<>(Wait.class, Wait::of));
  }

  private record Argument<T>(Class<T> type, Function<HttpServletRequest, T> reader)
      implements HandlerMethodArgumentResolver {
    @Override
    public boolean supportsParameter(MethodParameter parameter) {
      return parameter.getParameterType() == type;
    }

    @Override
    public Object resolveArgument(
        MethodParameter parameter,
        @Nullable ModelAndViewContainer container,
        NativeWebRequest request,
        @Nullable WebDataBinderFactory binders) {
      return reader.apply(servlet(request));
    }
  }
}
