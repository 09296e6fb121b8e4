# Two instances, on ports 8080 and 8081 of this machine, selling from one Redis.
#
#   export STOCKADE_SHOP_KEYS=$(openssl rand -hex 24) STOCKADE_ADMIN_KEYS=$(openssl rand -hex 24)
#   docker compose up --build --wait
#
# For webhooks too, export STOCKADE_TO and STOCKADE_SECRET, and put --profile webhooks before `up`.
name: stockade

x-instance: &instance
  build: .
  environment:
    STOCKADE_REDIS: redis://redis:6379
    STOCKADE_SHOP_KEYS: ${STOCKADE_SHOP_KEYS:?set it to a long random key}
    STOCKADE_ADMIN_KEYS: ${STOCKADE_ADMIN_KEYS:?set it to a long random key}
    STOCKADE_DEMO: "true"
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    # Bash speaks TCP itself, so the image needs no HTTP client.
    test:
      - CMD
      - bash
      - -c
      - >-
        exec 3<>/dev/tcp/127.0.0.1/8080 &&
        printf 'GET /readyz HTTP/1.0\r\nHost: localhost\r\n\r\n' >&3 &&
        head -1 <&3 | grep -q ' 200 '
    interval: 3s
    start_period: 60s
  read_only: true
  # Netty loads its native transport from here.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g
  # Outlasts the drain of requests in flight.
  stop_grace_period: 15s
  restart: unless-stopped

services:
  stockade-1:
    <<: *instance
    ports: ["127.0.0.1:8080:8080"]

  stockade-2:
    <<: *instance
    ports: ["127.0.0.1:8081:8080"]

  webhooks:
    <<: *instance
    profiles: [webhooks]
    command: [webhooks]
    environment:
      STOCKADE_REDIS: redis://redis:6379
      STOCKADE_TO: ${STOCKADE_TO:-}
      STOCKADE_SECRET: ${STOCKADE_SECRET:-}
      # Where the health check looks.
      STOCKADE_MANAGEMENT_PORT: "8080"
    # The name of this machine, for a shop that runs on it.
    extra_hosts: ["host.docker.internal:host-gateway"]

  redis:
    image: redis:8.8
    # No port is published: only the instances can reach it.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --protected-mode, "no"]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  redis:
