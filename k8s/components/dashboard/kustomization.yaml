# A dashboard, in a ConfigMap with the label that Grafana's sidecar looks for.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

configMapGenerator:
  - name: stockade-dashboard
    files:
      - stockade.json
    options:
      disableNameSuffixHash: true
      labels:
        grafana_dashboard: "1"
