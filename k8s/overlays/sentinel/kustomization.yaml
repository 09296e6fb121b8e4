# A master, two replicas and three Sentinels. Any one of them may restart, or lose its volume.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stockade

resources:
  - ../../base
  - redis.yaml
  - sentinel.yaml
  - services.yaml
  - network-policy.yaml

configMapGenerator:
  - name: stockade-redis
    literals:
      - STOCKADE_REDIS=redis-sentinel://stockade-sentinel-0-vip:26379,stockade-sentinel-1-vip:26379,stockade-sentinel-2-vip:26379/stockade
  - name: stockade-redis-files
    files:
      - redis.conf
      - start-redis.sh
      - peers.sh
  - name: stockade-sentinel-files
    files:
      - sentinel.conf
      - start-sentinel.sh
      - peers.sh
