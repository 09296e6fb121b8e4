# docs/kubernetes.md explains these. Secrets are named here, and created by you.
# k8s/ is rendered from the defaults: after changing one, or a template, run ./dev render-k8s.

image:
  repository: stockade
  # Empty for the chart's appVersion.
  tag: ""
  pullSecrets: []

# Holds STOCKADE_SHOP_KEYS and STOCKADE_ADMIN_KEYS, or STOCKADE_KEYS, and any other secret setting of the service.
keysSecret: stockade-keys

# Keys that can change without a restart: the entry `keys` of this Secret. With it, keysSecret need not exist.
keysFile:
  enabled: false
  secret: stockade-keys-file

# The service's settings, other than redis.settings, by environment variable, those of tracing (OTEL_…) included.
# A change restarts the pods, one at a time.
settings: {}

resources:
  requests: {cpu: "1", memory: 1Gi}
  # The JVM sizes its heap and its threads from these.
  limits: {cpu: "2", memory: 1Gi}

autoscaling:
  minReplicas: 2
  maxReplicas: 20

redis:
  # Holds STOCKADE_REDIS, which is its URL, and any credentials.
  secret: stockade-redis
  # A Secret to mount at /redis-tls, for the files that STOCKADE_REDIS_CA_FILE and the like name.
  tlsSecret: ""
  # What the service, the sink and the webhooks must agree on.
  settings:
    STOCKADE_KEY_PREFIX: stockade

networkPolicy:
  enabled: true
  redisPorts:
    # Memorystore has TLS on 6378, and Azure on 6380.
    - {port: 6378, endPort: 6380}
    # The nodes of Azure's clusters.
    - {port: 8500, endPort: 8599}
    # Redis Cloud and Azure.
    - {port: 10000, endPort: 19999}
    - {port: 26379}
  # Egress rules for what else the service must reach, such as a JWKS URL or a collector of traces.
  serviceEgress: []

# The API and the console over HTTPS.
ingress:
  enabled: false
  host: stockade.example.com
  # With a Gateway's name, you get an HTTPRoute. An empty namespace is the release's.
  gateway: {name: "", namespace: "", listener: https}
  # Without one you get an Ingress, with these.
  className: ""
  tlsSecret: stockade-tls
  annotations:
    # ingress-nginx refuses more than 1 MB by default, and a stock file may have 4 MiB.
    nginx.ingress.kubernetes.io/proxy-body-size: 5m

# The waiting page, on a port and a host of its own.
public:
  enabled: false
  host: wait.example.com
  gateway: {name: "", namespace: "", listener: https}
  className: ""
  tlsSecret: stockade-public-tls
  annotations:
    # A path holds a buyer's ticket. Other controllers ignore this: see docs/kubernetes.md#access-logs.
    nginx.ingress.kubernetes.io/enable-access-log: "false"

sink:
  enabled: false
  # Holds STOCKADE_POSTGRES.
  secret: stockade-postgres
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {cpu: "2", memory: 512Mi}
  egress:
    - ports: [{port: 5432}]

webhooks:
  enabled: false
  # Holds STOCKADE_TO, STOCKADE_SECRET and any other of its settings.
  secret: stockade-webhooks
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {cpu: "2", memory: 512Mi}
  egress:
    # HTTPS at any address, and a shop in this cluster on any port.
    - ports: [{port: 443}]
    - to: [{namespaceSelector: {matchLabels: {stockade-client: "true"}}}]
