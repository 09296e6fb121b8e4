# The API and the console through a Gateway. Set your Gateway and host as docs/kubernetes.md shows.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml
