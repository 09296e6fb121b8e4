# The waiting page through a Gateway. Set your Gateway, host and STOCKADE_PUBLIC_URL as docs/kubernetes.md shows.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml

components:
  - ../public-port
