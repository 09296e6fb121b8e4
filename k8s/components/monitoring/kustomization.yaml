# Scraping and alerts, for a cluster that runs the Prometheus Operator.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - service-monitor.yaml
  - alerts.yaml
