# The controller's namespace needs the label stockade-client=true.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: stockade
  annotations:
    # ingress-nginx refuses more than 1 MB by default, and a stock file may have 4 MiB.
    nginx.ingress.kubernetes.io/proxy-body-size: 5m
spec:
  tls:
    - hosts: [stockade.example.com]
      secretName: stockade-tls
  rules:
    - host: stockade.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: stockade
                port: {name: http}
