# The service without a Redis. Apply one of ../overlays, which add the ConfigMap `stockade-redis`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stockade

resources:
  - namespace.yaml
  - from-chart.yaml

configMapGenerator:
  - name: stockade
    literals:
      - STOCKADE_MANAGEMENT_PORT=9090
      - STOCKADE_LOG_FORMAT=json
      # Proxies go on sending to a pod for some seconds after it has been told to stop.
      - STOCKADE_SHUTDOWN_DELAY_MILLIS=10000
