{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "heaplab.fullname" . }}
  labels:
    {{- include "heaplab.labels" . | fromYaml | merge (deepCopy .Values.serviceMonitor.labels) | toYaml | nindent 4 }}
spec:
  # Both Services: the server's and the workers'.
  selector:
    matchLabels:
      {{- include "heaplab.selectorLabels" . | nindent 6 }}
  endpoints:
    - port: http
      path: /actuator/prometheus
      interval: {{ .Values.serviceMonitor.interval }}
      # The labels that the dashboards and alerts go by.
      relabelings:
        - action: replace
          targetLabel: job
          replacement: heaplab
        - action: replace
          targetLabel: installation
          replacement: {{ include "heaplab.installation" . | quote }}
        - action: replace
          targetLabel: component
          sourceLabels: [__meta_kubernetes_service_label_app_kubernetes_io_component]
{{- end }}
