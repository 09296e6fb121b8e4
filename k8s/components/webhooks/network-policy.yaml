apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-webhooks-to-shop
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stockade-webhooks
  policyTypes: [Egress]
  egress:
    # HTTPS, at any address. Narrow it with `to`.
    - ports:
        - port: 443
    # A shop in this cluster, on any port.
    - to:
        - namespaceSelector:
            matchLabels:
              stockade-client: "true"
