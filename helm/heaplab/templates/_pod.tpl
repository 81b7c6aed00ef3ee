{{/* The pod template of a component, "server" or "worker". Takes a dict of root and component. */}}
{{- define "heaplab.pod" -}}
{{- $all := .root.Values }}
{{- $values := get $all .component }}
{{- $server := eq .component "server" }}
{{- $fullname := include "heaplab.fullname" .root -}}
metadata:
  labels:
    {{- include "heaplab.selectorLabels" .root | nindent 4 }}
    app.kubernetes.io/component: {{ .component }}
  annotations:
    {{- /* Given secrets only: a restart empties the heaps, so a kept token must not cause one. */}}
    checksum/secrets: {{ list (ternary $all.auth.token "" $server) $all.database.password | toJson | sha256sum | quote }}
    {{- with $values.podAnnotations }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  automountServiceAccountToken: false
  # A Service named heaplab or server would put HEAPLAB_* or SERVER_PORT among the settings.
  enableServiceLinks: false
  terminationGracePeriodSeconds: 45
  securityContext:
    {{- toYaml $all.podSecurityContext | nindent 4 }}
  {{- with $all.imagePullSecrets }}
  imagePullSecrets:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- range $key, $value := pick $values "nodeSelector" "tolerations" "affinity" }}
  {{- with $value }}
  {{ $key }}:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- end }}
  containers:
    - name: heaplab
      image: {{ printf "%s:%s" $all.image.repository (default .root.Chart.AppVersion $all.image.tag) | quote }}
      imagePullPolicy: {{ $all.image.pullPolicy }}
      securityContext:
        {{- toYaml $all.securityContext | nindent 8 }}
      ports:
        - name: http
          containerPort: 8080
      env:
        {{- include "heaplab.env" . | nindent 8 }}
      resources:
        {{- include "heaplab.resources" (dict "component" .component "values" $values) | nindent 8 }}
      # No probe asks about the database: a restart during an outage would empty every heap.
      startupProbe:
        httpGet: {path: /actuator/health/liveness, port: http}
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 150
      livenessProbe:
        httpGet: {path: /actuator/health/liveness, port: http}
        periodSeconds: 15
        timeoutSeconds: 10
        failureThreshold: 8
      readinessProbe:
        httpGet: {path: /actuator/health/readiness, port: http}
        periodSeconds: 5
        timeoutSeconds: 5
        failureThreshold: 6
      volumeMounts:
        - name: data
          mountPath: /data
        - name: tmp
          mountPath: /tmp
  volumes:
    - name: data
      {{- if and $server $all.persistence.enabled }}
      persistentVolumeClaim:
        claimName: {{ default $fullname $all.persistence.existingClaim | quote }}
      {{- else }}
      emptyDir: {}
      {{- end }}
    - name: tmp
      emptyDir: {}
{{- end }}
