# The ports of Redis and of the managed services, at any address. Narrow it with `to: [{ipBlock: {cidr: …}}]`.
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
        # Memorystore has TLS on 6378, and Azure on 6380.
        - {port: 6378, endPort: 6380}
        # The nodes of Azure's clusters.
        - {port: 8500, endPort: 8599}
        # Redis Cloud and Azure.
        - {port: 10000, endPort: 19999}
        - port: 26379
