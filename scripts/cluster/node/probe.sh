#!/usr/bin/env bash
# Tries what the node needs of the kernel besides its namespaces. Run it through isolate.sh.
set -euo pipefail

# kube-proxy's rules.
iptables --table nat --list-rules >/dev/null
# A pod's link to the bridge.
ip link add type veth
# The layers of an image.
cd /var/tmp
mkdir lower upper work merged
mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work overlay merged
