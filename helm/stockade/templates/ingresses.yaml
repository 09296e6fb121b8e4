{{- define "stockade.ingress" }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ .name }}
  namespace: {{ .namespace }}
  annotations: {{ toJson .values.annotations }}
spec:
  {{- with .values.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  tls:
    - hosts: [{{ .values.host | quote }}]
      secretName: {{ .values.tlsSecret | quote }}
  rules:
    - host: {{ .values.host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ .name }}
                port: {name: {{ .port }}}
{{- end }}

{{- if .Values.ingress.enabled }}
{{- include "stockade.ingress" (dict "name" .Release.Name "namespace" .Release.Namespace "port" "http" "values" .Values.ingress) }}
{{- end }}

{{- if .Values.public.enabled }}
{{- $name := print .Release.Name "-public" }}
{{- include "stockade.ingress" (dict "name" $name "namespace" .Release.Namespace "port" "public" "values" .Values.public) }}
---
apiVersion: v1
kind: Service
metadata: {name: {{ $name }}, namespace: {{ .Release.Namespace }}}
spec:
  selector: {app.kubernetes.io/name: {{ .Release.Name }}}
  ports:
    - {name: public, port: 80, targetPort: public}
{{- end }}
