# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: stockade-public, namespace: stockade}
spec:
  parentRefs:
    - name: "gateway"
      namespace: "gateway"
      # Without a listener's name, the route would be served over plain HTTP too.
      sectionName: "https"
  hostnames: ["wait.example.com"]
  rules:
    - backendRefs: [{name: stockade-public, port: 80}]
