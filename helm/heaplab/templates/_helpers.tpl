{{- define "heaplab.name" -}}
{{ default .Chart.Name .Values.nameOverride }}
{{- end }}

{{/* Short enough for the longest suffix, "-dashboards", to fit a DNS label. */}}
{{- define "heaplab.fullname" -}}
{{- $name := include "heaplab.name" . }}
{{- $derived := ternary .Release.Name (printf "%s-%s" .Release.Name $name) (contains $name .Release.Name) }}
{{- default $derived .Values.fullnameOverride | trunc 52 | trimSuffix "-" }}
{{- end }}

{{- define "heaplab.selectorLabels" -}}
app.kubernetes.io/name: {{ include "heaplab.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "heaplab.labels" -}}
{{ include "heaplab.selectorLabels" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* Tells this release's series from another's in one Prometheus. */}}
{{- define "heaplab.installation" -}}
{{ .Release.Namespace }}/{{ .Release.Name }}
{{- end }}

{{/* A quantity such as 512Mi, 1.5Gi or 4G in whole mebibytes. */}}
{{- define "heaplab.mebibytes" -}}
{{- $text := toString . }}
{{- $unit := regexFind "[A-Za-z]*$" $text }}
{{- $bytes := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 }}
{{- if not (hasKey $bytes $unit) }}
{{- fail (printf "%s is not a size such as 512Mi or 4Gi" $text) }}
{{- end }}
{{- divf (mulf (trimSuffix $unit $text) (get $bytes $unit)) 1048576 | int64 }}
{{- end }}

{{/* A component's resources, with a memory limit that covers all that its JVM may use. */}}
{{- define "heaplab.resources" -}}
{{- $needed := 0 }}
{{- range .values.memory }}
{{- $needed = add $needed (include "heaplab.mebibytes" .) }}
{{- end }}
{{- $memory := dict "memory" (printf "%dMi" $needed) }}
{{- $resources := merge (deepCopy (default dict .values.resources)) (dict "limits" $memory) }}
{{- $limit := $resources.limits.memory }}
{{- if lt (include "heaplab.mebibytes" $limit | int64) $needed }}
{{- fail (printf "%s.resources.limits.memory is %v, but the sizes under %s.memory add up to %dMi; raise the limit, or lower them" .component $limit .component $needed) }}
{{- end }}
{{- merge $resources (dict "requests" (dict "memory" $limit)) | toYaml }}
{{- end }}
