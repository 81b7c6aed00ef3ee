{{- if .Values.prometheusRule.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "heaplab.fullname" . }}
  labels:
    {{- include "heaplab.labels" . | fromYaml | merge (deepCopy .Values.prometheusRule.labels) | toYaml | nindent 4 }}
spec:
  {{- $own := printf `job="heaplab", installation=%q` (include "heaplab.installation" .) }}
  {{- .Files.Get "rules/alerts.yaml" | replace `job="heaplab"` $own | nindent 2 }}
{{- end }}
