# The waiting page through an Ingress. Set your host and STOCKADE_PUBLIC_URL as ../../example does.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml

components:
  - ../public-port
