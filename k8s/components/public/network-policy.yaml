apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-public
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stockade
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              stockade-public: "true"
      ports:
        - port: 8081
