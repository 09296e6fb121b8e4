{{/* Takes the root, the policy's name, and the label and its value that select the pods. */}}
{{- define "stockade.policy" }}
{{- $root := index . 0 }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: {{ $root.Release.Name }}-{{ index . 1 }}, namespace: {{ $root.Release.Namespace }}}
spec:
  podSelector:
    matchLabels: {{ dict (index . 2) (index . 3) | toJson }}
{{- end }}

{{/* Takes the label of the namespaces to let in, and the port. */}}
{{- define "stockade.admit" }}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {{ dict (index . 0) "true" | toJson }}}}]
      ports: [{port: {{ index . 1 }}}]
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $name := .Release.Name }}

{{- include "stockade.policy" (list . "default" "app.kubernetes.io/part-of" $name) }}
  policyTypes: [Ingress, Egress]
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]

{{- include "stockade.policy" (list . "to-redis" (print $name "-redis-client") "true") }}
  policyTypes: [Egress]
  egress:
    - ports: {{ toJson .Values.networkPolicy.redisPorts }}

{{- include "stockade.policy" (list . "api" "app.kubernetes.io/name" $name) }}
{{- include "stockade.admit" (list "stockade-client" 8080) }}

{{- include "stockade.policy" (list . "metrics" "app.kubernetes.io/part-of" $name) }}
{{- include "stockade.admit" (list "stockade-monitor" 9090) }}

{{- if .Values.public.enabled }}
{{- include "stockade.policy" (list . "public" "app.kubernetes.io/name" $name) }}
{{- include "stockade.admit" (list "stockade-public" 8081) }}
{{- end }}

{{- range $command, $peer := dict "sink" "postgres" "webhooks" "shop" }}
{{- $follower := get $.Values $command }}
{{- if $follower.enabled }}
{{- include "stockade.policy" (list $ (print $command "-to-" $peer) "app.kubernetes.io/name" (print $name "-" $command)) }}
  policyTypes: [Egress]
  egress: {{ toJson $follower.egress }}
{{- end }}
{{- end }}
{{- end }}
