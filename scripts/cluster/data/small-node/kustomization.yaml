# All that the checks change in the manifests, so that every pod fits on one node with two cores.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - target: {kind: Deployment|StatefulSet}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests, value: {cpu: 100m, memory: 64Mi}}
  # A short check gains nothing from optimised code, and its pods start sooner without.
  - target: {kind: ConfigMap, name: stockade}
    patch: |
      - {op: add, path: /data/STOCKADE_WARM_UP_SECONDS, value: "0"}
      - {op: add, path: /data/JDK_JAVA_OPTIONS, value: "-XX:TieredStopAtLevel=1"}
