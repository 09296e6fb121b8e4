{{- range $command, $peer := dict "sink" "postgres" "webhooks" "shop" }}
{{- $follower := get $.Values $command }}
{{- $name := print $.Release.Name "-" $command }}
{{- if $follower.enabled }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}, namespace: {{ $.Release.Namespace }}}
spec:
  # One pod, the default, is enough. Two at once are safe, as in a rolling update.
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $name }}}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {{ $name }}
        app.kubernetes.io/part-of: {{ $.Release.Name }}
        {{ $.Release.Name }}-redis-client: "true"
      annotations: {checksum/settings: {{ toJson $.Values.redis.settings | sha256sum | quote }}}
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
          resources: {{- toYaml $follower.resources | nindent 12 }}
---
# Only for Prometheus to find the pod by.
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
{{- if $.Values.networkPolicy.enabled }}
---
# A rule without `to` allows its ports at any address.
{{ include "stockade.policy" (list $ (print $command "-to-" $peer) "app.kubernetes.io/name" $name) }}
  policyTypes: [Egress]
  egress: {{- toYaml $follower.egress | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
