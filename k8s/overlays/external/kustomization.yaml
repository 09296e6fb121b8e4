# A Redis that someone else runs. Its URL is STOCKADE_REDIS in the Secret `stockade-redis`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stockade

resources:
  - ../../base
  - from-chart.yaml

configMapGenerator:
  # What the service, the sink and the webhooks must agree on.
  - name: stockade-redis
    literals:
      - STOCKADE_KEY_PREFIX=stockade
