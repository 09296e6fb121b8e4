# Keys that can change without a restart: the entry `keys` of the Secret stockade-keys-file.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
namespace: stockade

configMapGenerator:
  - name: stockade
    behavior: merge
    literals:
      - STOCKADE_KEYS_FILE=/keys/keys

patches:
  # The whole folder is mounted, because Kubernetes never updates a file that is mounted with subPath.
  - target: {kind: Deployment, name: stockade}
    patch: |
      - {op: add, path: /spec/template/spec/volumes/-, value: {name: keys, secret: {secretName: stockade-keys-file}}}
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts/-, value: {name: keys, mountPath: /keys, readOnly: true}}
      - {op: test, path: /spec/template/spec/containers/0/envFrom/3/secretRef/name, value: stockade-keys}
      - {op: add, path: /spec/template/spec/containers/0/envFrom/3/secretRef/optional, value: true}
