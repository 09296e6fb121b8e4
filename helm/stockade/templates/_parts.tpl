{{/* What the service, the sink and the webhooks have in common.
The pod ends with its volumes and the container with its mounts, so that a template can add to them. */}}

{{- define "stockade.pod" -}}
# The links of a Service named stockade would look like settings: STOCKADE_PORT=tcp://…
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
# Not /readyz: a pod that starts during a Redis outage should wait, not be restarted.
startupProbe:
  httpGet: {path: /livez, port: management}
  periodSeconds: 1
  failureThreshold: 90
# Patient, because restarting a busy pod in a rush makes the others busier.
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
  # Netty loads its native transport from here.
  - {name: tmp, mountPath: /tmp}
  {{- if .Values.redis.tlsSecret }}
  - {name: redis-tls, mountPath: /redis-tls, readOnly: true}
  {{- end }}
{{- end }}

{{/* The head of a NetworkPolicy. Takes the root, the policy's name, and the label and its value that select the pods. */}}
{{- define "stockade.policy" -}}
{{- $release := (index . 0).Release -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: {{ $release.Name }}-{{ index . 1 }}, namespace: {{ $release.Namespace }}}
spec:
  podSelector:
    matchLabels: { {{- index . 2 }}: {{ index . 3 | quote }}}
{{- end }}

{{/* The rest of a policy that lets callers in. Takes the label of their namespaces, and the port. */}}
{{- define "stockade.admit" }}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: { {{- index . 0 }}: "true"}}}]
      ports: [{port: {{ index . 1 }}}]
{{- end }}
