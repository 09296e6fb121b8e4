# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: stockade-public
  namespace: stockade
  annotations:
    nginx.ingress.kubernetes.io/enable-access-log: "false"
spec:
  tls:
    - hosts: ["wait.example.com"]
      secretName: "stockade-public-tls"
  rules:
    - host: "wait.example.com"
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: stockade-public
                port: {name: public}
