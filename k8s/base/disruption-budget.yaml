apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stockade
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: stockade
