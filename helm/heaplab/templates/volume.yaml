{{- with .Values.persistence }}
{{- if and .enabled (not .existingClaim) }}
{{- if ge (include "heaplab.mebibytes" .diskBudget | int64) (include "heaplab.mebibytes" .size | int64) }}
{{- fail (printf "persistence.diskBudget is %s, which must be less than persistence.size, %s" .diskBudget .size) }}
{{- end }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "heaplab.fullname" $ }}
  labels:
    {{- include "heaplab.labels" $ | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .size }}
{{- end }}
{{- end }}
