{{- if .Values.dashboards.enabled }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "heaplab.fullname" . }}-dashboards
  labels:
    {{- include "heaplab.labels" . | fromYaml | merge (deepCopy .Values.dashboards.labels) | toYaml | nindent 4 }}
  {{- with .Values.dashboards.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{- /* The sidecar puts every chart's files in one directory, hence the prefix. */}}
  {{- range $path, $bytes := .Files.Glob "dashboards/*.json" }}
  heaplab-{{ base $path }}: |
    {{- toString $bytes | trim | nindent 4 }}
  {{- end }}
{{- end }}
