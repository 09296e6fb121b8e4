#!/usr/bin/env bash
# start.sh COMMAND...: starts a one-node Kubernetes, and runs the command beside it. Run it through isolate.sh.
source scripts/lib/common.sh
source scripts/lib/checks.sh

WORK=${STATE:?Run this through isolate.sh, which keeps it off the network and the disk of this machine.}
cd "$STATE"
mkdir cni
# hairpinMode lets a pod reach itself through a Service.
cat >cni/pods.conflist <<END
{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "isGateway": true,
  "hairpinMode": true, "ipam": {"type": "host-local", "subnet": "10.244.0.0/24", "routes": [{"dst": "10.96.0.0/24"}]}}]}
END
cat >containerd.toml <<END
version = 2
# It would create a folder in /opt.
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/pause:latest"
# Asks for no protection from the OOM killer, which takes CAP_SYS_RESOURCE. So does oomScoreAdj below.
restrict_oom_score_adj = true
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$STATE/cni"}
END
cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
# Nothing outside the namespace can reach it.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
clusterDNS: [10.244.0.1]
clusterDomain: cluster.local
resolvConf: ""
oomScoreAdj: 0
failSwapOn: false
# Its default is under /usr.
volumePluginDir: /var/lib/kubelet/volume-plugins
# The disk is the machine's, and may be nearly full. A collected image could not be pulled again.
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
END
cat >Corefile <<END
cluster.local {
  bind 10.244.0.1
  kubernetes {
    kubeconfig $STATE/kubeconfig node
  }
}
END
# One token for every component, and the certificate that the API server makes for itself.
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >tokens.csv
openssl genrsa -out accounts.key 2048
export KUBECONFIG=$STATE/kubeconfig KUBECACHEDIR=$STATE/cache CONTAINERS_CONF=$STATE/containers.conf
cat >kubeconfig <<END
clusters: [{name: node, cluster: {server: "https://10.244.0.1:6443", certificate-authority: $STATE/apiserver.crt}}]
users: [{name: node, user: {token: $token}}]
contexts: [{name: node, context: {cluster: node, user: node}}]
current-context: node
END
cat >containers.conf <<END
[containers]
# Podman's own default is above the caller's hard limits.
default_ulimits = ["nofile=$(ulimit -Hn):$(ulimit -Hn)", "nproc=$(ulimit -Hu):$(ulimit -Hu)"]
[network]
network_config_dir = "$STATE/podman-networks"
[engine]
# There is no systemd.
cgroup_manager = "cgroupfs"
events_logger = "file"
END

start() {
  "$@" &>"/var/log/$1.log" &
}

start containerd --config containerd.toml
# Its data is thrown away.
start etcd --unsafe-no-fsync
start kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir . --token-auth-file tokens.csv \
  --bind-address 10.244.0.1 --advertise-address 10.244.0.1 --service-cluster-ip-range 10.96.0.0/24 \
  --service-account-{key,signing-key}-file=accounts.key --service-account-issuer node \
  --authorization-mode RBAC --kubelet-preferred-address-types InternalIP
# A pod's first container only holds its namespaces.
tar -C /usr/bin -ch catatonit | podman import --quiet --change 'ENTRYPOINT ["/catatonit", "-P"]' - localhost/pause >/dev/null
podman save --quiet --output pause.tar localhost/pause
await containerd ctr --namespace k8s.io images import pause.tar
await "the API server" kubectl get --raw /readyz
start kube-controller-manager --kubeconfig kubeconfig --leader-elect=false --root-ca-file apiserver.crt \
  --horizontal-pod-autoscaler-sync-period 2s --kube-api-qps 200 --flex-volume-plugin-dir /var/lib/kubelet/volume-plugins
start kube-scheduler --kubeconfig kubeconfig --leader-elect=false
start kubelet --kubeconfig kubeconfig --config kubelet.yaml --node-ip 10.244.0.1
# The size of the connection table belongs to the whole kernel.
start kube-proxy --kubeconfig kubeconfig --conntrack-max-per-core 0 --oom-score-adj 0
start coredns
# There is no provisioner, and a volume is used only once. Unlike hostPath, a local volume gets the pod's fsGroup.
for volume in volume-{1..40}; do
  mkdir "$volume"
  echo "---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: $volume}, spec: {capacity: {storage: 8Gi},
  accessModes: [ReadWriteOnce], local: {path: $STATE/$volume}, nodeAffinity: {required: {nodeSelectorTerms:
  [{matchExpressions: [{key: kubernetes.io/hostname, operator: Exists}]}]}}}}"
done | kubectl create --filename - >/dev/null
await "the node" kubectl wait --for condition=Ready node/node
await "the controllers" kubectl get serviceaccount default
echo "The node is ready after $SECONDS s." >&2

cd "$OLDPWD"
"$@"
