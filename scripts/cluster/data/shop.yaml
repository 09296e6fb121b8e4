# The shop's backend, from which the checks call Stockade through its Service.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {stockade-client: "true", stockade-public: "true"}
---
# The default account may come a moment too late for the pod.
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop, namespace: shop}
---
apiVersion: v1
kind: Pod
metadata: {name: shop, namespace: shop}
spec:
  serviceAccountName: shop
  containers:
    - name: shop
      image: curlimages/curl:8.11.1
      command: [sleep, "86400"]
      resources: {requests: {cpu: 50m}}
