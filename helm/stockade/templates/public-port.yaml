{{- if .Values.public.enabled }}
# A Service of its own, so that whatever leads here can reach no other port.
apiVersion: v1
kind: Service
metadata: {name: {{ .Release.Name }}-public, namespace: {{ .Release.Namespace }}}
spec:
  selector: {app.kubernetes.io/name: {{ .Release.Name }}}
  ports:
    - {name: public, port: 80, targetPort: public}
{{- if .Values.networkPolicy.enabled }}
---
{{ include "stockade.policy" (list . "public" "app.kubernetes.io/name" .Release.Name) }}
{{- include "stockade.admit" (list "stockade-public" 8081) }}
{{- end }}
{{- end }}
