apiVersion: v1
kind: Service
metadata:
  name: stockade-redis
spec:
  selector:
    app.kubernetes.io/name: stockade-redis
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stockade-redis
spec:
  serviceName: stockade-redis
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade-redis
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stockade-redis
        app.kubernetes.io/part-of: stockade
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
      containers:
        - name: redis
          image: redis:8.8
          # The password goes in by standard input, to stay out of the process list.
          command:
            - bash
            - -c
            - exec redis-server /config/redis.conf - <<<"requirepass $REDISCLI_AUTH"
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: stockade-redis, key: STOCKADE_REDIS_PASSWORD}
          ports:
            - {name: redis, containerPort: 6379}
          # No liveness probe: a Redis that is slow to answer is loading or busy, and a restart helps neither.
          readinessProbe:
            exec:
              command: [redis-cli, -e, ping]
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
