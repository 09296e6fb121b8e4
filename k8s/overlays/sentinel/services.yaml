# One Service for each pod gives it an address that outlives it. Sentinel knows servers by address,
# and would count a pod with a new one as a new server. A headless Service's names are no way out:
# they vanish with the pod, and Sentinel stalls on looking them up just when it has to act.
#
# They are not named as their pods are, because inside a pod its own name is the pod's address.
# They include pods that are not ready, because a pod gets ready by talking to the others.
apiVersion: v1
kind: Service
metadata:
  name: stockade-redis-0-vip
spec:
  selector:
    statefulset.kubernetes.io/pod-name: stockade-redis-0
  publishNotReadyAddresses: true
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: stockade-redis-1-vip
spec:
  selector:
    statefulset.kubernetes.io/pod-name: stockade-redis-1
  publishNotReadyAddresses: true
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: stockade-redis-2-vip
spec:
  selector:
    statefulset.kubernetes.io/pod-name: stockade-redis-2
  publishNotReadyAddresses: true
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: v1
kind: Service
metadata:
  name: stockade-sentinel-0-vip
spec:
  selector:
    statefulset.kubernetes.io/pod-name: stockade-sentinel-0
  publishNotReadyAddresses: true
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
---
apiVersion: v1
kind: Service
metadata:
  name: stockade-sentinel-1-vip
spec:
  selector:
    statefulset.kubernetes.io/pod-name: stockade-sentinel-1
  publishNotReadyAddresses: true
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
---
apiVersion: v1
kind: Service
metadata:
  name: stockade-sentinel-2-vip
spec:
  selector:
    statefulset.kubernetes.io/pod-name: stockade-sentinel-2
  publishNotReadyAddresses: true
  ports:
    - {name: sentinel, port: 26379, targetPort: sentinel}
