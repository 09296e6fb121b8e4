# A drop is over before an autoscaler reacts: raise minReplicas ahead of one (docs/operations.md).
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: stockade
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: stockade}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:
      # Outlasts the default hold, whose expiry brings a second wave of buyers.
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
