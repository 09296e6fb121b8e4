# Stockade's pods may look up names, and nothing else that another policy does not allow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-default
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/part-of: stockade
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since a node-local DNS cache is not a pod that a selector can name.
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-api
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: stockade
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              stockade-client: "true"
      ports:
        - port: 8080
---
# The management port asks for no key.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stockade-metrics
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/part-of: stockade
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              stockade-monitor: "true"
      ports:
        - port: 9090
