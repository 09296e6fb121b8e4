# Posts every event to STOCKADE_TO, signed with STOCKADE_SECRET, both in the Secret `stockade-webhooks`.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml
