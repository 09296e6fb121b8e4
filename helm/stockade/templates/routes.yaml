{{- /* The way in to the API and to the waiting page: an HTTPRoute if a Gateway is named, and otherwise an Ingress. */}}
{{- range $port, $route := dict "http" .Values.ingress "public" .Values.public }}
{{- $name := eq $port "public" | ternary (print $.Release.Name "-public") $.Release.Name }}
{{- if and $route.enabled ($route.gateway).name }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: {{ $name }}, namespace: {{ $.Release.Namespace }}}
spec:
  parentRefs:
    - name: {{ $route.gateway.name | quote }}
      namespace: {{ $route.gateway.namespace | default $.Release.Namespace | quote }}
      # Without a listener's name, the route would be served over plain HTTP too.
      sectionName: {{ $route.gateway.listener | default "https" | quote }}
  hostnames: [{{ $route.host | quote }}]
  rules:
    - backendRefs: [{name: {{ $name }}, port: 80}]
{{- else if $route.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace }}
  annotations: {{- toYaml $route.annotations | nindent 4 }}
spec:
  {{- with $route.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  tls:
    - hosts: [{{ $route.host | quote }}]
      secretName: {{ $route.tlsSecret | quote }}
  rules:
    - host: {{ $route.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ $name }}
                port: {name: {{ $port }}}
{{- end }}
{{- end }}
