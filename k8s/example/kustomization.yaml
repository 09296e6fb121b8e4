# An installation with everything. Copy this folder beside itself, and keep what you need.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stockade

resources:
  - ../overlays/sentinel

components:
  - ../components/ingress
  - ../components/public
  - ../components/monitoring
  - ../components/dashboard
  - ../components/sink
  - ../components/webhooks

images:
  - name: stockade
    newName: registry.example.com/stockade
    newTag: 1.0.0

# Any setting, by its environment variable. A change here restarts the pods, one at a time.
configMapGenerator:
  - name: stockade
    behavior: merge
    literals:
      - STOCKADE_MAX_IN_FLIGHT=10000
      - STOCKADE_PUBLIC_URL=https://queue.example.com

patches:
  - target: {kind: Ingress, name: stockade}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: sale.example.com}
      - {op: replace, path: /spec/tls/0/hosts/0, value: sale.example.com}
  - target: {kind: Ingress, name: stockade-public}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: queue.example.com}
      - {op: replace, path: /spec/tls/0/hosts/0, value: queue.example.com}
  - target: {kind: HorizontalPodAutoscaler, name: stockade}
    patch: |
      - {op: replace, path: /spec/minReplicas, value: 3}
