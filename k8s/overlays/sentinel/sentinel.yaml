apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stockade-sentinel
spec:
  serviceName: stockade-sentinel
  # peers.sh and services.yaml name each of the three.
  replicas: 3
  # In order, the first pod could wait for ever for a later one.
  podManagementPolicy: Parallel
  # In a rolling update, lets the Sentinels see that one pod is back before the next goes.
  minReadySeconds: 15
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade-sentinel
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stockade-sentinel
        app.kubernetes.io/part-of: stockade
        stockade-redis-client: "true"
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: stockade-sentinel
            - weight: 50
              podAffinityTerm:
                topologyKey: topology.kubernetes.io/zone
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: stockade-sentinel
      containers:
        - name: sentinel
          image: redis:8.8
          command: [bash, /config/start-sentinel.sh]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: stockade-redis, key: STOCKADE_REDIS_PASSWORD}
            - name: SENTINEL_PASSWORD
              valueFrom:
                secretKeyRef: {name: stockade-redis, key: STOCKADE_SENTINEL_PASSWORD}
            # For redis-cli, in the probe and in `kubectl exec`.
            - name: REDISCLI_AUTH
              value: $(SENTINEL_PASSWORD)
          ports:
            - {name: sentinel, containerPort: 26379}
          # Ready once it reaches enough of the others to hold an election.
          readinessProbe:
            exec:
              command: [redis-cli, -e, -p, "26379", sentinel, ckquorum, stockade]
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /config}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: stockade-sentinel-files}
        - name: tmp
          emptyDir: {sizeLimit: 1Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stockade-sentinel
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade-sentinel
