{{- range $command := list "sink" "webhooks" }}
{{- $follower := get $.Values $command }}
{{- $name := print $.Release.Name "-" $command }}
{{- if $follower.enabled }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}, namespace: {{ $.Release.Namespace }}}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $name }}}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {{ $name }}
        app.kubernetes.io/part-of: {{ $.Release.Name }}
        {{ $.Release.Name }}-redis-client: "true"
      annotations:
        checksum/settings: {{ toJson $.Values.redis.settings | sha256sum | quote }}
    spec:
      {{- include "stockade.pod" $ | nindent 6 }}
      containers:
        - name: {{ $command }}
          {{- include "stockade.container" $ | nindent 10 }}
          args: [{{ $command }}]
          ports:
            - {name: management, containerPort: 9090}
          env:
            - {name: STOCKADE_MANAGEMENT_PORT, value: "9090"}
            - {name: STOCKADE_LOG_FORMAT, value: json}
          envFrom:
            - configMapRef: {name: {{ $.Release.Name }}-redis}
            - secretRef: {name: {{ $.Values.redis.secret | quote }}}
            - secretRef: {name: {{ $follower.secret | quote }}}
          readinessProbe:
            httpGet: {path: /readyz, port: management}
            periodSeconds: 5
            timeoutSeconds: 3
          resources: {{ toJson $follower.resources }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace }}
  labels: {app.kubernetes.io/name: {{ $name }}, app.kubernetes.io/part-of: {{ $.Release.Name }}}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: {{ $name }}}
  ports:
    - {name: management, port: 9090, targetPort: management}
{{- end }}
{{- end }}
