apiVersion: v1
kind: Service
metadata:
  name: stockade
  labels:
    app.kubernetes.io/name: stockade
    app.kubernetes.io/part-of: stockade
spec:
  selector:
    app.kubernetes.io/name: stockade
  ports:
    - {name: http, port: 80, targetPort: http}
    - {name: management, port: 9090, targetPort: management}
