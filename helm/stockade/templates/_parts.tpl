{{/* What the service, the sink and the webhooks have in common. k8s/ gives the reasons for each field.
The pod ends with its volumes and the container with its mounts, so that a template can add to them. */}}

{{- define "stockade.pod" -}}
enableServiceLinks: false
automountServiceAccountToken: false
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . | quote }}
  {{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: {sizeLimit: 64Mi}
  {{- with .Values.redis.tlsSecret }}
  - name: redis-tls
    secret: {secretName: {{ . | quote }}}
  {{- end }}
{{- end }}

{{- define "stockade.container" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
startupProbe:
  httpGet: {path: /livez, port: management}
  periodSeconds: 1
  failureThreshold: 90
livenessProbe:
  httpGet: {path: /livez, port: management}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- if .Values.redis.tlsSecret }}
  - {name: redis-tls, mountPath: /redis-tls, readOnly: true}
  {{- end }}
{{- end }}

{{/* The service's settings: the chart's own, under the user's. */}}
{{- define "stockade.settings" -}}
{{- $own := dict "STOCKADE_MANAGEMENT_PORT" 9090 "STOCKADE_LOG_FORMAT" "json" "STOCKADE_SHUTDOWN_DELAY_MILLIS" 10000 }}
{{- if .Values.keysFile.enabled }}
{{- $_ := set $own "STOCKADE_KEYS_FILE" "/keys/keys" }}
{{- end }}
{{- if .Values.public.enabled }}
{{- $_ := set $own "STOCKADE_PUBLIC_PORT" 8081 }}
{{- $_ := set $own "STOCKADE_PUBLIC_URL" (print "https://" .Values.public.host) }}
{{- end }}
{{- include "stockade.variables" (mergeOverwrite $own .Values.settings) }}
{{- end }}

{{/* Helm reads every number as a float, and would print a million as 1e+06. */}}
{{- define "stockade.variables" -}}
{{- range $name, $value := . }}
{{ $name }}: {{ kindIs "float64" $value | ternary (int64 $value) $value | quote }}
{{- end }}
{{- end }}
