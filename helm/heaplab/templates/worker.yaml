{{- if .Values.worker.replicas }}
{{- if not .Values.database.url }}
{{- fail "worker.replicas is above 0, so database.url must name a PostgreSQL for the server and workers to share" }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "heaplab.fullname" . }}-worker
  labels:
    {{- include "heaplab.labels" . | nindent 4 }}
    app.kubernetes.io/component: worker
spec:
  replicas: {{ .Values.worker.replicas }}
  # All old workers stop at once, since a new server is about to change the schema under them. This
  # is not type Recreate, to which server-side apply cannot change an existing Deployment.
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 0, maxUnavailable: 100%}
  selector:
    matchLabels:
      {{- include "heaplab.selectorLabels" . | nindent 6 }}
      app.kubernetes.io/component: worker
  template:
    {{- include "heaplab.pod" (dict "root" . "component" "worker") | nindent 4 }}
{{- end }}
