# One Redis with a volume. Nothing is lost when it restarts, but nothing is sold until it is back.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stockade

resources:
  - ../../base
  - redis.yaml
  - network-policy.yaml

configMapGenerator:
  - name: stockade-redis
    literals:
      - STOCKADE_REDIS=redis://stockade-redis:6379
  - name: stockade-redis-files
    files:
      - redis.conf
