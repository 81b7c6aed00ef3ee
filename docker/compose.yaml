# HeapLab with PostgreSQL, a worker, Prometheus and Grafana. See docs/operations.md.
#   ./mvnw -DskipTests package
#   docker compose -f docker/compose.yaml up --build
name: heaplab

x-environment: &environment
  SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/heaplab
  SPRING_DATASOURCE_USERNAME: heaplab
  SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:-heaplab}
  # Ports are published on loopback only. Set HEAPLAB_API_TOKEN before you change that.
  HEAPLAB_ALLOW_UNAUTHENTICATED: "true"

x-instance: &instance
  build:
    context: ..
    dockerfile: docker/Dockerfile
  depends_on:
    postgres:
      condition: service_healthy
  # Half of this is the off-heap budget, and a quarter the Java heap.
  mem_limit: ${HEAPLAB_CONTAINER_MEMORY:-3g}
  read_only: true
  tmpfs:
    # SQLite's driver unpacks a native library here.
    - /tmp:exec
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 45s
  restart: unless-stopped

services:
  server:
    <<: *instance
    environment:
      <<: *environment
      HEAPLAB_API_TOKEN: ${HEAPLAB_API_TOKEN:-}
    ports:
      - 127.0.0.1:${HEAPLAB_PORT:-8080}:8080
    volumes:
      - data:/data

  worker:
    <<: *instance
    environment:
      <<: *environment
      HEAPLAB_ROLE: worker

  postgres:
    image: postgres:17
    environment:
      POSTGRES_DB: heaplab
      POSTGRES_USER: heaplab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-heaplab}
    healthcheck:
      # Over TCP, because the temporary server of the first start answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, heaplab]
      interval: 2s
      retries: 60
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:${PROMETHEUS_PORT:-9090}:9090
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../helm/heaplab/rules:/etc/prometheus/rules:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_ADMIN_PASSWORD:-admin}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/heaplab/dashboards/collections.json
    ports:
      - 127.0.0.1:${GRAFANA_PORT:-3000}:3000
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/heaplab.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/heaplab.yaml:ro
      - ../helm/heaplab/dashboards:/etc/heaplab/dashboards:ro
      - grafana:/var/lib/grafana
    restart: unless-stopped

volumes:
  data:
  postgres:
  prometheus:
  grafana:
