# Rendered from helm/stockade by ./dev render-k8s. Change the chart, or patch this in your own kustomization.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: stockade
  namespace: stockade
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 5m
spec:
  tls:
    - hosts: ["stockade.example.com"]
      secretName: "stockade-tls"
  rules:
    - host: "stockade.example.com"
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: stockade
                port: {name: http}
