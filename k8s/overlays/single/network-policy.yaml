apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-redis
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stockade-redis
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              stockade-redis-client: "true"
      ports:
        - port: 6379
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
            matchLabels:
              app.kubernetes.io/name: stockade-redis
      ports:
        - port: 6379
