apiVersion: v1
kind: Service
metadata:
  name: {{ include "heaplab.fullname" . }}
  labels:
    {{- include "heaplab.labels" . | nindent 4 }}
    app.kubernetes.io/component: server
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "heaplab.selectorLabels" . | nindent 4 }}
    app.kubernetes.io/component: server
  ports:
    - name: http
      port: {{ .Values.service.port }}
      targetPort: http
{{- if .Values.worker.replicas }}
---
# Only so that Prometheus can find the workers.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "heaplab.fullname" . }}-worker
  labels:
    {{- include "heaplab.labels" . | nindent 4 }}
    app.kubernetes.io/component: worker
spec:
  clusterIP: None
  selector:
    {{- include "heaplab.selectorLabels" . | nindent 4 }}
    app.kubernetes.io/component: worker
  ports:
    - name: http
      port: 8080
      targetPort: http
{{- end }}
