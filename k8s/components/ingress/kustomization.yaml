# The API and the console through an Ingress. Set your host as ../../example does.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml
