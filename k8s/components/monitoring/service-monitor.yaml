# Prometheus's namespace needs the label stockade-monitor=true.
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: stockade
spec:
  selector:
    matchLabels:
      app.kubernetes.io/part-of: stockade
  # The rules and the dashboard expect the jobs `stockade`, `stockade-sink` and `stockade-webhooks`.
  jobLabel: app.kubernetes.io/name
  endpoints:
    - port: management
      path: /metrics
      # Short, because a drop can be over in a minute.
      interval: 10s
