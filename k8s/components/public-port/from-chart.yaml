# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: stockade-public, namespace: stockade}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: "stockade"}
  policyTypes: [Ingress]
  ingress:
    - from: [{namespaceSelector: {matchLabels: {stockade-public: "true"}}}]
      ports: [{port: 8081}]
---
# A Service of its own, so that whatever leads here can reach no other port.
apiVersion: v1
kind: Service
metadata: {name: stockade-public, namespace: stockade}
spec:
  selector: {app.kubernetes.io/name: stockade}
  ports:
    - {name: public, port: 80, targetPort: public}
