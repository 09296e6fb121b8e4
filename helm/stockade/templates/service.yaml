{{- $name := .Release.Name }}
{{- $settings := include "stockade.settings" . }}
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}, namespace: {{ .Release.Namespace }}}
spec:
  # No `replicas`: the autoscaler owns it, and an upgrade in mid-sale must not reset it.
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $name }}}
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: {{ $name }}
        app.kubernetes.io/part-of: {{ $name }}
        {{ $name }}-redis-client: "true"
      annotations: {checksum/settings: {{ list $settings .Values.redis.settings | toJson | sha256sum | quote }}}
    spec:
      {{- include "stockade.pod" . | nindent 6 }}
        {{- if (.Values.keysFile).enabled }}
        # One more volume, which the sink and the webhooks must not have.
        - name: keys
          secret: {secretName: {{ .Values.keysFile.secret | quote }}}
        {{- end }}
      # Covers the shutdown delay and the drain that follows it.
      terminationGracePeriodSeconds: {{ add 35 (div (fromYaml $settings).STOCKADE_SHUTDOWN_DELAY_MILLIS 1000) }}
      topologySpreadConstraints:
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: {{ $name }}}
          matchLabelKeys: [pod-template-hash]
        {{- end }}
      containers:
        - name: stockade
          {{- include "stockade.container" . | nindent 10 }}
            {{- if (.Values.keysFile).enabled }}
            - {name: keys, mountPath: /keys, readOnly: true}
            {{- end }}
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 9090}
            {{- if .Values.public.enabled }}
            - {name: public, containerPort: 8081}
            {{- end }}
          envFrom:
            - configMapRef: {name: {{ $name }}}
            - configMapRef: {name: {{ $name }}-redis}
            - secretRef: {name: {{ .Values.redis.secret | quote }}}
            - secretRef: {name: {{ .Values.keysSecret | quote }}{{ if (.Values.keysFile).enabled }}, optional: true{{ end }}}
          readinessProbe:
            httpGet: {path: /readyz, port: management}
            periodSeconds: 2
            timeoutSeconds: 3
          # The JVM sizes its heap and its threads from the limits.
          resources: {{- toYaml .Values.resources | nindent 12 }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace }}
  labels: {app.kubernetes.io/name: {{ $name }}, app.kubernetes.io/part-of: {{ $name }}}
spec:
  selector: {app.kubernetes.io/name: {{ $name }}}
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: management, port: 9090, targetPort: management}
---
# A drop is over before an autoscaler reacts: raise minReplicas ahead of one (docs/kubernetes.md).
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: {{ $name }}, namespace: {{ .Release.Namespace }}}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ .Values.autoscaling.minReplicas }}
  maxReplicas: {{ .Values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:
      # Outlasts the default hold, whose expiry brings a second wave of buyers.
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: {{ $name }}, namespace: {{ .Release.Namespace }}}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: {{ $name }}}
