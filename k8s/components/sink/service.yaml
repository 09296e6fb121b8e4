# Only for Prometheus to find the sink by.
apiVersion: v1
kind: Service
metadata:
  name: stockade-sink
  labels:
    app.kubernetes.io/name: stockade-sink
    app.kubernetes.io/part-of: stockade
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: stockade-sink
  ports:
    - {name: management, port: 9090, targetPort: management}
