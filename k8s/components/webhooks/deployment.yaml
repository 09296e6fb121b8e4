apiVersion: apps/v1
kind: Deployment
metadata:
  name: stockade-webhooks
spec:
  # Two at once are safe, as in a rolling update.
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade-webhooks
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stockade-webhooks
        app.kubernetes.io/part-of: stockade
        stockade-redis-client: "true"
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: webhooks
          image: stockade:1.0.0
          args: [webhooks]
          ports:
            - {name: management, containerPort: 9090}
          env:
            - {name: STOCKADE_MANAGEMENT_PORT, value: "9090"}
            - {name: STOCKADE_LOG_FORMAT, value: json}
          envFrom:
            - configMapRef: {name: stockade-redis}
            - secretRef: {name: stockade-redis}
            - secretRef: {name: stockade-webhooks}
          startupProbe:
            httpGet: {path: /livez, port: management}
            periodSeconds: 1
            failureThreshold: 90
          readinessProbe:
            httpGet: {path: /readyz, port: management}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {path: /livez, port: management}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {cpu: "2", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
