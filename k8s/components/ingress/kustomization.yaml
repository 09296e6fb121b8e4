# The API and the console over HTTPS. Set your host as ../../example does.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - ingress.yaml
