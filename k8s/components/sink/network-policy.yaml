# PostgreSQL's usual port, at any address. Narrow it with `to`.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-sink-to-postgres
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stockade-sink
  policyTypes: [Egress]
  egress:
    - ports:
        - port: 5432
