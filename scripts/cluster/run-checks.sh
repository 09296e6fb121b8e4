#!/usr/bin/env bash
# Runs the named checks, one after the other, against the cluster that KUBECONFIG names.
source scripts/lib/common.sh
source scripts/lib/checks.sh

save_cluster_state() {
  local pod
  kubectl get pods,persistentvolumeclaims --all-namespaces --output wide | tee "$WORK/pods"
  kubectl get events --all-namespaces --sort-by lastTimestamp >"$WORK/events"
  for pod in $(kubectl get pods --namespace stockade --output name); do
    kubectl logs --namespace stockade "$pod" &>"$WORK/${pod#*/}.log" || true
  done
}

failed=0
for name; do
  run_check "$name" timeout 1200 bash "scripts/cluster/checks/$name.sh" && continue
  failed=$((failed + 1))
  save_cluster_state
  # The next check must not inherit what this one broke.
  kubectl uncordon --selector kubernetes.io/hostname >/dev/null
  kubectl annotate namespace stockade installed- &>/dev/null || true
done
echo "cluster: $(($# - failed)) passed, $failed failed"
((failed == 0))
