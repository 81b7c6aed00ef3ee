{{- $fullname := include "heaplab.fullname" . }}
{{- if not .Values.auth.existingSecret }}
{{- $kept := lookup "v1" "Secret" .Release.Namespace $fullname | dig "data" "token" "" | b64dec }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $fullname }}
  labels:
    {{- include "heaplab.labels" . | nindent 4 }}
type: Opaque
data:
  token: {{ coalesce .Values.auth.token $kept (randAlphaNum 40) | b64enc | quote }}
{{- end }}
{{- if and .Values.database.password (not .Values.database.existingSecret) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $fullname }}-database
  labels:
    {{- include "heaplab.labels" . | nindent 4 }}
type: Opaque
data:
  password: {{ .Values.database.password | b64enc | quote }}
{{- end }}
