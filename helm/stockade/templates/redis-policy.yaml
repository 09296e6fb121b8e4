{{- if .Values.networkPolicy.enabled }}
# The ports of Redis and of the managed services, at any address.
{{ include "stockade.policy" (list . "to-redis" (print .Release.Name "-redis-client") "true") }}
  policyTypes: [Egress]
  egress:
    - ports: {{- toYaml .Values.networkPolicy.redisPorts | nindent 8 }}
{{- end }}
