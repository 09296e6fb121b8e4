{{/* The service's settings: the chart's own, under the user's. */}}
{{- define "stockade.settings" -}}
{{- /* Proxies go on sending to a pod for some seconds after it has been told to stop. */}}
{{- $own := dict "STOCKADE_MANAGEMENT_PORT" 9090 "STOCKADE_LOG_FORMAT" "json" "STOCKADE_SHUTDOWN_DELAY_MILLIS" 10000 }}
{{- if (.Values.keysFile).enabled }}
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
{{ $name }}: {{ and (kindIs "float64" $value) (eq $value (floor $value)) | ternary (int64 $value) $value | quote }}
{{- end }}
{{- end }}

{{- $name := .Release.Name }}
{{- range keys .Values.redis.settings }}
{{- if hasKey $.Values.settings . }}{{ fail (print "Set " . " under redis.settings alone, which overrides settings.") }}{{ end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}, namespace: {{ .Release.Namespace }}}
data: {{- include "stockade.settings" . | indent 2 }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}-redis, namespace: {{ .Release.Namespace }}}
data: {{- include "stockade.variables" .Values.redis.settings | indent 2 }}
