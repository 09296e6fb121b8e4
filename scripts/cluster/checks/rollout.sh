#!/usr/bin/env bash
# During a rush, two pods become four and all are replaced. No buyer sees an error.
source scripts/cluster/lib/check.sh

use_overlay single
create_sale $PLENTY
start_rush

manual 'patch hpa'
await_pods stockade 4
await_buyers_at_every_pod
passed "raising the floor as the manual says gives four pods, and all four sell"

pods_of stockade >"$WORK/old-pods"
kube rollout restart deployment/stockade
await_pods stockade 4
await_buyers_at_every_pod
# A pod that outstayed its grace period would be killed with requests in flight, which the buyers would see.
xargs kubectl --namespace stockade wait --for delete --timeout 3m pod <"$WORK/old-pods"
stop_rush
expect_every_buyer_served
passed "all four are replaced: $(acknowledged) purchases, each answered with 201 and stored once, without a retry"

apply_overlay k8s check single
expect "The floor after the next apply" "$(kube get hpa stockade --output 'jsonpath={.spec.minReplicas}')" 2
# The autoscaler would take a quarter of an hour, and needs a metrics server.
kube scale deployment stockade --replicas 2
