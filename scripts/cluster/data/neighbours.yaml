# What the chart, the sink and the webhooks connect to: a Redis, PostgreSQL and the shop's endpoint.
apiVersion: v1
kind: Service
metadata: {name: neighbours, namespace: shop}
spec:
  selector: {name: neighbours}
  ports:
    - {name: redis, port: 6379}
    - {name: postgres, port: 5432}
    - {name: endpoint, port: 8000}
---
apiVersion: v1
kind: Pod
metadata:
  name: neighbours
  namespace: shop
  labels: {name: neighbours}
spec:
  securityContext: {runAsUser: 999, runAsGroup: 999}
  containers:
    - name: redis
      image: redis:8.8
      command: [redis-server, --dir, /tmp, --appendonly, "yes", --appendfsync, always, --protected-mode, "no"]
      # A pod that asks for no CPU gets almost none while Stockade's pods warm up.
      resources: {requests: {cpu: 300m}}
    - name: postgres
      image: postgres:15
      command:
        - sh
        - -c
        - >-
          initdb --no-sync --auth trust --username stockade --encoding UTF8 /tmp/data &&
          echo 'host all all all trust' >>/tmp/data/pg_hba.conf &&
          exec postgres -D /tmp/data -h '*' -k /tmp -F
      readinessProbe:
        tcpSocket: {port: 5432}
        periodSeconds: 1
    - name: endpoint
      image: haproxy:2.6
      command: [haproxy, -db, -f, /config/endpoint.cfg]
      volumeMounts: [{name: config, mountPath: /config}]
  volumes:
    - name: config
      configMap: {name: endpoint}
