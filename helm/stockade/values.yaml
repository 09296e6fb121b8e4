# docs/kubernetes.md explains these. Secrets are named here, and created by you.

image:
  repository: stockade
  # Empty for the chart's appVersion.
  tag: ""
  pullSecrets: []

# Holds STOCKADE_SHOP_KEYS and STOCKADE_ADMIN_KEYS, or STOCKADE_KEYS.
keysSecret: stockade-keys

# Keys that can change without a restart: the entry `keys` of this Secret. With it, keysSecret need not exist.
keysFile:
  enabled: false
  secret: stockade-keys-file

# The service's settings, other than redis.settings, by environment variable. A change restarts the pods, one at a time.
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
    - {port: 6378, endPort: 6380}
    - {port: 8500, endPort: 8599}
    - {port: 10000, endPort: 19999}
    - {port: 26379}

# The API and the console over HTTPS.
ingress:
  enabled: false
  host: stockade.example.com
  className: ""
  tlsSecret: stockade-tls
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 5m

# The waiting page, on a port and a host of its own.
public:
  enabled: false
  host: wait.example.com
  className: ""
  tlsSecret: stockade-public-tls
  annotations:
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
    - ports: [{port: 443}]
    - to: [{namespaceSelector: {matchLabels: {stockade-client: "true"}}}]
