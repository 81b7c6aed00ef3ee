# Turns on every optional part of the chart.
image: {repository: example/heaplab, tag: "1.2.3"}
imagePullSecrets: [{name: pull}]
database:
  url: jdbc:postgresql://postgres:5432/heaplab
  password: 'a "quoted": password'
server:
  memory: {offHeapBudget: 6Gi, javaHeap: 1.5Gi}
  resources:
    limits: {memory: 10G, cpu: 4}
  extraEnv: [{name: HEAPLAB_LIMITS_HEAPS, value: "16"}]
  podAnnotations: {team: runtime}
  nodeSelector: {kubernetes.io/arch: amd64}
worker:
  replicas: 3
  poolSize: 0
  tolerations: [{key: batch, operator: Exists}]
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector:
            matchLabels: {app.kubernetes.io/name: heaplab}
persistence: {size: 100Gi, diskBudget: 80Gi, storageClass: fast}
service:
  port: 80
  annotations: {team: runtime}
ingress:
  enabled: true
  className: nginx
  host: heaplab.example.com
  tlsSecret: heaplab-tls
  annotations: {nginx.ingress.kubernetes.io/proxy-body-size: 8g}
serviceMonitor:
  enabled: true
  labels: {release: monitoring}
prometheusRule:
  enabled: true
  labels: {release: monitoring}
dashboards:
  enabled: true
  annotations: {grafana_folder: HeapLab}
