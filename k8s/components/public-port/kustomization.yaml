# The waiting page's port and Service, which ../public and ../public-route include.
# Set STOCKADE_PUBLIC_URL as ../../example does: a value here would override yours.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

resources:
  - from-chart.yaml

configMapGenerator:
  - name: stockade
    behavior: merge
    literals:
      - STOCKADE_PUBLIC_PORT=8081

patches:
  - target: {kind: Deployment, name: stockade}
    patch: |
      - {op: add, path: /spec/template/spec/containers/0/ports/-, value: {name: public, containerPort: 8081}}
