{{/* The variables that the chart sets for a component. Takes a dict of root and component. */}}
{{- define "heaplab.ownEnv" -}}
{{- $all := .root.Values }}
{{- $values := get $all .component }}
{{- $server := eq .component "server" }}
{{- $fullname := include "heaplab.fullname" .root }}
- name: HEAPLAB_ROLE
  value: {{ .component }}
- name: HEAPLAB_INSTANCE_NAME
  valueFrom:
    fieldRef:
      fieldPath: metadata.name
- name: HEAPLAB_MEMORY_BUDGET
  value: {{ include "heaplab.mebibytes" $values.memory.offHeapBudget }}m
- name: JDK_JAVA_OPTIONS
  value: -Xmx{{ include "heaplab.mebibytes" $values.memory.javaHeap }}m
- name: HEAPLAB_DISK_BUDGET
  value: {{ include "heaplab.mebibytes" $all.persistence.diskBudget }}m
{{- with $values.poolSize }}
- name: HEAPLAB_WORKERS
  value: {{ quote . }}
{{- end }}
{{- if $server }}
- name: HEAPLAB_API_TOKEN
  valueFrom:
    secretKeyRef:
      name: {{ default $fullname $all.auth.existingSecret | quote }}
      key: {{ ternary "token" $all.auth.existingSecretKey (empty $all.auth.existingSecret) | quote }}
{{- else }}
# A worker serves only health and metrics, so it is not given the token.
- name: HEAPLAB_ALLOW_UNAUTHENTICATED
  value: "true"
{{- end }}
{{- with $all.database }}
{{- if .url }}
- name: SPRING_DATASOURCE_URL
  value: {{ quote .url }}
- name: SPRING_DATASOURCE_USERNAME
  value: {{ quote .username }}
{{- if or .existingSecret .password }}
- name: SPRING_DATASOURCE_PASSWORD
  valueFrom:
    secretKeyRef:
      name: {{ default (printf "%s-database" $fullname) .existingSecret | quote }}
      key: {{ ternary "password" .existingSecretKey (empty .existingSecret) | quote }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/*
Those and extraEnv, with no name twice: Kubernetes would keep only one of the two. An extra variable
replaces the chart's, except that JDK_JAVA_OPTIONS is added to the chart's -Xmx.
*/}}
{{- define "heaplab.env" -}}
{{- $extra := default list (get .root.Values .component).extraEnv }}
{{- $extraNames := list }}
{{- range $extra }}
{{- $extraNames = append $extraNames .name }}
{{- end }}
{{- $env := list }}
{{- $xmx := "" }}
{{- range include "heaplab.ownEnv" . | fromYamlArray }}
{{- if eq .name "JDK_JAVA_OPTIONS" }}
{{- $xmx = .value }}
{{- end }}
{{- if not (has .name $extraNames) }}
{{- $env = append $env . }}
{{- end }}
{{- end }}
{{- range $extra }}
{{- if ne .name "JDK_JAVA_OPTIONS" }}
{{- $env = append $env . }}
{{- else if .valueFrom }}
{{- if dig "optional" false (.valueFrom | values | first) }}
{{- fail (printf "%s.extraEnv takes JDK_JAVA_OPTIONS from an optional source; make it a required one" $.component) }}
{{- end }}
{{- $env = append $env (dict "name" "EXTRA_JAVA_OPTIONS" "valueFrom" .valueFrom) }}
{{- $env = append $env (dict "name" .name "value" (printf "%s $(EXTRA_JAVA_OPTIONS)" $xmx)) }}
{{- else if regexMatch "-Xmx|-XX:MaxHeapSize=" (default "" .value) }}
{{- fail (printf "%[1]s.extraEnv sizes the Java heap in JDK_JAVA_OPTIONS; set %[1]s.memory.javaHeap instead, which the memory limit follows" $.component) }}
{{- else }}
{{- $env = append $env (dict "name" .name "value" (printf "%s %s" $xmx (default "" .value))) }}
{{- end }}
{{- end }}
{{- toYaml $env }}
{{- end }}
