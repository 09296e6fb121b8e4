apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stockade-redis
spec:
  serviceName: stockade-redis
  # peers.sh and services.yaml name each of the three.
  replicas: 3
  # In order, the first pod could wait for ever for a later one.
  podManagementPolicy: Parallel
  # In a rolling update, lets the Sentinels see that one pod is back before the next goes.
  minReadySeconds: 15
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade-redis
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stockade-redis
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
                    app.kubernetes.io/name: stockade-redis
            - weight: 50
              podAffinityTerm:
                topologyKey: topology.kubernetes.io/zone
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: stockade-redis
      containers:
        - name: redis
          image: redis:8.8
          command: [bash, /config/start-redis.sh]
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: stockade-redis, key: STOCKADE_REDIS_PASSWORD}
            - name: SENTINEL_PASSWORD
              valueFrom:
                secretKeyRef: {name: stockade-redis, key: STOCKADE_SENTINEL_PASSWORD}
            # For redis-cli, in the probe and in `kubectl exec`.
            - name: REDISCLI_AUTH
              value: $(REDIS_PASSWORD)
          ports:
            - {name: redis, containerPort: 6379}
          # Ready means safe to stop another pod: the master, or a replica that follows it.
          # No liveness probe: a pod may wait long for its role, and the Sentinels replace a hung master.
          readinessProbe:
            exec:
              command: [bash, -c, "redis-cli info replication | grep -qE 'role:master|master_link_status:up'"]
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 2Gi}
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
          configMap: {name: stockade-redis-files}
        - name: tmp
          emptyDir: {sizeLimit: 1Mi}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 8Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stockade-redis
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade-redis
