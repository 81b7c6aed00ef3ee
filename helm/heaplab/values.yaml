image:
  # No image is published: build docker/Dockerfile, and push it where your cluster can pull it.
  repository: heaplab
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

nameOverride: ""
fullnameOverride: ""

# The bearer token for /v1. With neither token nor existingSecret, the first install makes one up
# and upgrades keep it. That takes a cluster, so set existingSecret if you use `helm template`.
auth:
  token: ""
  existingSecret: ""
  existingSecretKey: token

# An external PostgreSQL, which workers need. Without a url, the server keeps SQLite on its volume.
database:
  # jdbc:postgresql://HOST:5432/DATABASE
  url: ""
  username: heaplab
  password: ""
  existingSecret: ""
  existingSecretKey: password

# There is always one server, because named heaps live in its memory.
server:
  # The memory request and limit are the sum of these three, unless resources gives more.
  memory:
    offHeapBudget: 2Gi
    javaHeap: 1Gi
    overhead: 512Mi
  # Jobs that run at once. 0 is the processors that the JVM sees: without a CPU limit, the node's.
  poolSize: 2
  resources:
    requests:
      cpu: 500m
  # For other settings, such as HEAPLAB_LIMITS_HEAPS; see docs/operations.md. JDK_JAVA_OPTIONS is
  # added to the -Xmx of memory.javaHeap.
  extraEnv: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Instances that share sweep points, one-off runs and checks. The other values are as for server.
worker:
  replicas: 0
  memory:
    offHeapBudget: 2Gi
    javaHeap: 1Gi
    overhead: 512Mi
  poolSize: 2
  resources:
    requests:
      cpu: "1"
  extraEnv: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# The server's volume, for inputs and SQLite. It outlives `helm uninstall`.
persistence:
  enabled: true
  size: 20Gi
  # What the service may store. The rest of the volume is for indexes and SQLite's log.
  diskBudget: 16Gi
  # The cluster's default if empty.
  storageClass: ""
  existingClaim: ""

# These meet the "restricted" Pod Security Standard.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile:
    type: RuntimeDefault
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

service:
  type: ClusterIP
  port: 8080
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  # The Secret that holds the host's certificate. Without one, the token travels in the clear.
  tlsSecret: ""
  # Uploads are large, and ?wait= holds a request for up to 60 s: raise your controller's limits.
  annotations: {}

# These two need the Prometheus Operator; labels are whatever your Prometheus selects them by.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's dashboard sidecar.
dashboards:
  enabled: false
  labels:
    grafana_dashboard: "1"
  annotations: {}
