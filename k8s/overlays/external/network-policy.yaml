# Redis's usual ports, at any address. Narrow it with `to: [{ipBlock: {cidr: …}}]`.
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
    - ports:
        - port: 6379
        - port: 6380
        - port: 26379
