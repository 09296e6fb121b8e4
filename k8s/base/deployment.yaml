apiVersion: apps/v1
kind: Deployment
metadata:
  name: stockade
spec:
  # No `replicas`: the autoscaler owns it, and an apply in mid-sale must not reset it.
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stockade
        app.kubernetes.io/part-of: stockade
        stockade-redis-client: "true"
    spec:
      # The links of a Service named stockade would look like settings: STOCKADE_PORT=tcp://…
      enableServiceLinks: false
      # Covers STOCKADE_SHUTDOWN_DELAY_MILLIS and the drain that follows it.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: stockade
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: stockade
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: stockade
          image: stockade:1.0.0
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 9090}
          envFrom:
            - configMapRef: {name: stockade}
            - configMapRef: {name: stockade-redis}
            - secretRef: {name: stockade-redis}
            - secretRef: {name: stockade-keys}
          # Not /readyz: a pod that starts during a Redis outage should wait, not be restarted.
          startupProbe:
            httpGet: {path: /livez, port: management}
            periodSeconds: 1
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: management}
            periodSeconds: 2
            timeoutSeconds: 3
          # Patient, because restarting a busy pod in a rush makes the others busier.
          livenessProbe:
            httpGet: {path: /livez, port: management}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: "1", memory: 1Gi}
            # The JVM sizes its heap and its threads from these.
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            # Netty loads its native transport from here.
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
