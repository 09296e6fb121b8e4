# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
# A rule without `to` allows its ports at any address.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stockade-sink-to-postgres, namespace: stockade}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: "stockade-sink"}
  policyTypes: [Egress]
  egress:
    - ports:
      - port: 5432
---
# Only for Prometheus to find the pod by.
apiVersion: v1
kind: Service
metadata:
  name: stockade-sink
  namespace: stockade
  labels: {app.kubernetes.io/name: stockade-sink, app.kubernetes.io/part-of: stockade}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: stockade-sink}
  ports:
    - {name: management, port: 9090, targetPort: management}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: stockade-sink, namespace: stockade}
spec:
  # One pod, the default, is enough. Two at once are safe, as in a rolling update.
  selector:
    matchLabels: {app.kubernetes.io/name: stockade-sink}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stockade-sink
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
      containers:
        - name: sink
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
          args: [sink]
          ports:
            - {name: management, containerPort: 9090}
          env:
            - {name: STOCKADE_MANAGEMENT_PORT, value: "9090"}
            - {name: STOCKADE_LOG_FORMAT, value: json}
          envFrom:
            - configMapRef: {name: stockade-redis}
            - secretRef: {name: "stockade-redis"}
            - secretRef: {name: "stockade-postgres"}
          readinessProbe:
            httpGet: {path: /readyz, port: management}
            periodSeconds: 5
            timeoutSeconds: 3
          resources:
            limits:
              cpu: "2"
              memory: 512Mi
            requests:
              cpu: 250m
              memory: 512Mi
