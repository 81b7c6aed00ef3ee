apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "heaplab.fullname" . }}
  labels:
    {{- include "heaplab.labels" . | nindent 4 }}
    app.kubernetes.io/component: server
spec:
  # Two servers, even for the length of a rollout, would each take the other's runs for cut off.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      {{- include "heaplab.selectorLabels" . | nindent 6 }}
      app.kubernetes.io/component: server
  template:
    {{- include "heaplab.pod" (dict "root" . "component" "server") | nindent 4 }}
