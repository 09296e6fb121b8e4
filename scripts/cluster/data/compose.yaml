# Added to the project's compose.yaml: the image that the checks have built, and a shop for the webhooks.
services:
  stockade-1: {image: "stockade:check"}
  stockade-2: {image: "stockade:check"}
  webhooks:
    image: stockade:check
    # Podman 4 does not know host-gateway.
    extra_hosts: !reset []
  shop:
    image: haproxy:2.6
    command: [haproxy, -db, -f, /endpoint.cfg]
    volumes: ["./scripts/cluster/data/endpoint.cfg:/endpoint.cfg:ro"]
