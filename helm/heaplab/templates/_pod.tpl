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
        {{- with $values.extraEnv }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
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
