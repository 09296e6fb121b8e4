# Copies every sale into the PostgreSQL that STOCKADE_POSTGRES names, in the Secret `stockade-postgres`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml
