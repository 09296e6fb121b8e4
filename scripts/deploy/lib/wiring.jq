# Prints what an API server does not notice in an array of resources: references that lead nowhere,
# and network policies that block what is needed or allow what is not.

def matches($labels):
  all(.matchLabels // {} | to_entries[]; $labels[.key] == .value)
  and all(.matchExpressions[]?; .operator == "In" and ($labels[.key] as $value | any(.values[]; . == $value)));

. as $resources
| def every($kind): $resources[] | select(.kind == $kind);
  def exists($kind; $name): any(every($kind); .metadata.name == $name);

  [ every("Deployment", "StatefulSet")
    | .metadata.name as $name
    | range(.spec.replicas // 1) as $number
    | .spec.template
    | {name: $name, spec, labels: (.metadata.labels + {"statefulset.kubernetes.io/pod-name": "\($name)-\($number)"})}
  ] as $pods
| def selected: . as $selector | [$pods[] | select(.labels as $labels | $selector | matches($labels))];

  # A peer is one of our pods, which has `labels`, or something in a `namespace` with those labels.
  def admits($peer):
    if .podSelector then $peer.labels != null and (.podSelector | matches($peer.labels))
    else .namespaceSelector | matches($peer.namespace // {}) end;
  def permits($pod; $direction; $peer; $port):
    [every("NetworkPolicy").spec
     | select($pod.labels != null and (.podSelector | matches($pod.labels)) and any(.policyTypes[]; . == $direction))]
    | length == 0
      or any(.[][$direction | ascii_downcase][]?;
             (.ports == null or any(.ports[]; .port <= $port and $port <= (.endPort // .port)))
             and ((.from // .to) | . == null or any(.[]; admits($peer))));
  def peers($name):
    {shop: "client", prometheus: "monitor", crowd: "public", outside: "nothing"}[$name] as $label_name
    | if $label_name then {namespace: {"stockade-\($label_name)": "true"}} else $pods[] | select(.name == $name) end;
  def flow($expected; $from; $to; $port):
    peers($from) as $source
    | peers($to) as $target
    | select((permits($source; "Egress"; $target; $port) and permits($target; "Ingress"; $source; $port)) != $expected)
    | "\($from) \(if $expected then "cannot" else "can" end) reach \($to) on port \($port)";
  (exists("StatefulSet"; "stockade-redis") | not) as $redis_is_outside

| [ (every("Ingress") | {name: .metadata.name}
     + (.spec.rules[] | {host} + (.http.paths[].backend.service | {service: .name, port: .port.name}))),
    (every("HTTPRoute") | {name: .metadata.name, host: .spec.hostnames[]} + (.spec.rules[].backendRefs[] | {service: .name, port}))
  ] as $routes

| [ ($resources[] | select(.kind != "Namespace" and .metadata.namespace != "stockade")
     | "\(.kind) \(.metadata.name) is outside the namespace"),

    ($pods[] | .name as $pod | .spec | .. | objects | (.configMapRef // .configMap // empty).name
     | select(exists("ConfigMap"; .) | not) | "\($pod) needs the ConfigMap \(.)"),

    (every("Service") | .metadata.name as $service | ({matchLabels: .spec.selector} | selected) as $endpoints
     | .spec.ports[].targetPort as $port
     | select(any($endpoints[].spec.containers[].ports[]; .name == $port) | not)
     | "Service \($service) leads to no port \($port)"),

    (every("PodDisruptionBudget"), every("NetworkPolicy") | select(.spec | .selector // .podSelector | selected == [])
     | "\(.kind) \(.metadata.name) selects no pod"),

    (every("HorizontalPodAutoscaler").spec.scaleTargetRef | select(exists(.kind; .name) | not)
     | "The autoscaler has no \(.kind) \(.name)"),

    ($routes[] as $route
     | select(any(every("Service") | select(.metadata.name == $route.service).spec.ports[] | .name, .port; . == $route.port) | not)
     | "The route \($route.name) leads to no Service"),

    ($routes[] | select(.name == "stockade-public") as $route
     | (every("ConfigMap").data | select(.STOCKADE_MANAGEMENT_PORT)) as $settings
     | [every("Service") | select(.metadata.name == $route.service).spec.ports[].targetPort] as $exposed
     | select([$pods[].spec.containers[].ports[] | select(.name == $exposed[]).containerPort | tostring] != [$settings.STOCKADE_PUBLIC_PORT]
              or ($settings.STOCKADE_PUBLIC_URL | . != null and . != "https://\($route.host)"))
     | "The public route does not lead from the public URL to the public port alone"),

    (every("ServiceMonitor").spec as $monitor | every("Deployment").metadata.name as $job
     | select(any(every("Service");
                  (.metadata.labels // {}) as $labels
                  | ($monitor.selector | matches($labels)) and $labels[$monitor.jobLabel] == $job
                    and any(.spec.ports[]; .name == $monitor.endpoints[0].port)) | not)
     | "Nothing is scraped as the job \($job)"),

    flow(true; "shop"; "stockade"; 8080),
    flow(true; "prometheus"; every("Deployment").metadata.name; 9090),
    flow(true; $pods[].name; "outside"; 53),
    flow(true; every("Deployment").metadata.name, "stockade-sentinel"; "stockade-redis"; 6379),
    flow(true; $pods[].name; "stockade-sentinel"; 26379),
    flow(exists("StatefulSet"; "stockade-sentinel"); "stockade-redis"; "stockade-redis"; 6379),
    flow(true; "stockade-sink"; "outside"; 5432),
    flow($redis_is_outside; every("Deployment").metadata.name; "outside"; 6378, 6379, 6380, 8501, 10000, 19999),
    flow(exists("Service"; "stockade-public"); "crowd"; "stockade"; 8081),
    flow(true; "stockade-webhooks"; "shop", "outside"; 443),
    flow(false; "shop"; $pods[].name; 9090, 6379, 26379),
    flow(false; "prometheus"; $pods[].name; 8080, 6379, 26379),
    flow(false; "outside", "crowd"; $pods[].name; 8080, 9090, 6379, 26379),
    flow(false; $pods[].name | select(. != "stockade-webhooks"); "outside"; 443)
  ]
| unique[]
