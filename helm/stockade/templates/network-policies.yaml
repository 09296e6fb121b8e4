{{- if .Values.networkPolicy.enabled }}
# Stockade's pods may look up names, and do nothing else that another policy does not allow.
{{ include "stockade.policy" (list . "default" "app.kubernetes.io/part-of" .Release.Name) }}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since a node-local DNS cache is not a pod that a selector can name.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
{{ include "stockade.policy" (list . "api" "app.kubernetes.io/name" .Release.Name) }}
{{- include "stockade.admit" (list "stockade-client" 8080) }}
---
# The management port asks for no key.
{{ include "stockade.policy" (list . "metrics" "app.kubernetes.io/part-of" .Release.Name) }}
{{- include "stockade.admit" (list "stockade-monitor" 9090) }}
{{- with .Values.networkPolicy.serviceEgress }}
---
{{ include "stockade.policy" (list $ "egress" "app.kubernetes.io/name" $.Release.Name) }}
  policyTypes: [Egress]
  egress: {{- toYaml . | nindent 4 }}
{{- end }}
{{- end }}
