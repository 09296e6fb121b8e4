# Servers and Sentinels carry the client label too, since they talk to each other.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-redis
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [stockade-redis, stockade-sentinel]}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              stockade-redis-client: "true"
      ports:
        - port: 6379
        - port: 26379
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-to-redis
spec:
  podSelector:
    matchLabels:
      stockade-redis-client: "true"
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [stockade-redis, stockade-sentinel]}
      ports:
        - port: 6379
        - port: 26379
