# Only for Prometheus to find the sender by.
apiVersion: v1
kind: Service
metadata:
  name: stockade-webhooks
  labels:
    app.kubernetes.io/name: stockade-webhooks
    app.kubernetes.io/part-of: stockade
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: stockade-webhooks
  ports:
    - {name: management, port: 9090, targetPort: management}
