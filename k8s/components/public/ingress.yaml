# The controller's namespace needs the label stockade-public=true.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: stockade-public
  annotations:
    # A path holds a buyer's ticket.
    nginx.ingress.kubernetes.io/enable-access-log: "false"
spec:
  tls:
    - hosts: [wait.example.com]
      secretName: stockade-public-tls
  rules:
    - host: wait.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: stockade-public
                port: {name: public}
