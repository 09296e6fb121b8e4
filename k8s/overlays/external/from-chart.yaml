# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
# The ports of Redis and of the managed services, at any address.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stockade-to-redis, namespace: stockade}
spec:
  podSelector:
    matchLabels: {stockade-redis-client: "true"}
  policyTypes: [Egress]
  egress:
    - ports:
        - endPort: 6380
          port: 6378
        - endPort: 8599
          port: 8500
        - endPort: 19999
          port: 10000
        - port: 26379
