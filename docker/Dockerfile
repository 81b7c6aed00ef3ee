# From the project's root:
#   ./mvnw -DskipTests package
#   docker build -f docker/Dockerfile -t heaplab:0.1.0 .

# Any image with bash, and with Java 25 or later on its PATH.
ARG BASE_IMAGE=eclipse-temurin:25-jre

FROM ${BASE_IMAGE} AS layers
WORKDIR /build
COPY target/heaplab.jar heaplab.jar
RUN java -Djarmode=tools -jar heaplab.jar extract --layers --destination layers

FROM ${BASE_IMAGE}
LABEL org.opencontainers.image.title="HeapLab" \
      org.opencontainers.image.description="A garbage-collector laboratory served over HTTP"
RUN mkdir /data && chown 10001:0 /data && chmod 770 /data
WORKDIR /app

# Most stable first, so that a change to HeapLab leaves the libraries' layer alone.
COPY --from=layers /build/layers/dependencies/ ./
COPY docker/healthcheck.sh ./
COPY --from=layers /build/layers/application/ ./

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001

# On this address the service refuses to start without HEAPLAB_API_TOKEN, or else
# HEAPLAB_ALLOW_UNAUTHENTICATED=true.
ENV SERVER_ADDRESS=0.0.0.0 HEAPLAB_DATA_DIR=/data
# Otherwise glibc keeps freed work lists, which then count against the memory limit.
ENV MALLOC_MMAP_THRESHOLD_=1048576
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=90s CMD ["bash", "/app/healthcheck.sh"]
ENTRYPOINT ["java", "--enable-native-access=ALL-UNNAMED", "-jar", "/app/heaplab.jar"]
