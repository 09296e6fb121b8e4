# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: stockade, namespace: stockade}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: stockade}
---
apiVersion: v1
kind: Service
metadata:
  name: stockade
  namespace: stockade
  labels: {app.kubernetes.io/name: stockade, app.kubernetes.io/part-of: stockade}
spec:
  selector: {app.kubernetes.io/name: stockade}
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: management, port: 9090, targetPort: management}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stockade, namespace: stockade}
spec:
  # No `replicas`: the autoscaler owns it, and an upgrade in mid-sale must not reset it.
  selector:
    matchLabels: {app.kubernetes.io/name: stockade}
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
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
      # Covers the shutdown delay and the drain that follows it.
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: stockade}
          matchLabelKeys: [pod-template-hash]
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: stockade}
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: stockade
          image: "stockade:1.0.0"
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
          ports:
            - {name: http, containerPort: 8080}
            - {name: management, containerPort: 9090}
          envFrom:
            - configMapRef: {name: stockade}
            - configMapRef: {name: stockade-redis}
            - secretRef: {name: "stockade-redis"}
            - secretRef: {name: "stockade-keys"}
          readinessProbe:
            httpGet: {path: /readyz, port: management}
            periodSeconds: 2
            timeoutSeconds: 3
          # The JVM sizes its heap and its threads from the limits.
          resources:
            limits:
              cpu: "2"
              memory: 1Gi
            requests:
              cpu: "1"
              memory: 1Gi
---
# A drop is over before an autoscaler reacts: raise minReplicas ahead of one (docs/kubernetes.md).
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: stockade, namespace: stockade}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: stockade}
  minReplicas: 2
  maxReplicas: 20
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
# Stockade's pods may look up names, and do nothing else that another policy does not allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stockade-default, namespace: stockade}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: "stockade"}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since a node-local DNS cache is not a pod that a selector can name.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stockade-api, namespace: stockade}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: "stockade"}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {stockade-client: "true"}}}]
      ports: [{port: 8080}]
---
# The management port asks for no key.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stockade-metrics, namespace: stockade}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/part-of: "stockade"}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {stockade-monitor: "true"}}}]
      ports: [{port: 9090}]
