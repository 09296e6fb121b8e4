# From an array of resources, what the pod $pod would be: its process, volumes, probes and Services,
# as shell variables for pods.sh. $image is how the Dockerfile starts Stockade.

. as $resources
| def named($kind; $name):
    first($resources[] | select(.kind == $kind and .metadata.name == $name))
    // error("\($pod) needs the \($kind) \($name)");
  def config_map: named("ConfigMap"; .name).data;
  def secret: named("Secret"; .name).stringData;
  # Kubernetes replaces $(NAME) with the variable's value.
  def expand($env): gsub("\\$\\((?<name>\\w+)\\)"; $env[.name] // "$(\(.name))");

  (first(.[] | select((.kind == "Deployment" or .kind == "StatefulSet")
                      and .metadata.name == ($pod | sub("-[0-9]+$"; ""))))
   // error("Nothing would create \($pod)")) as $workload
| $workload.spec.template as $template
| $template.spec.containers[0] as $container
| ($container.image | startswith("redis:")) as $is_redis
| (if $is_redis then {user: "999:999", env: {}} else $image end) as $image
| ($template.metadata.labels + {"statefulset.kubernetes.io/pod-name": $pod}) as $labels
| (reduce $container.env[]? as $variable (
    {HOSTNAME: $pod} + $image.env + ([$container.envFrom[]? | (.configMapRef // empty | config_map), (.secretRef // empty | secret)] | add);
    . as $env
    | .[$variable.name] = (
        ($variable.value // empty | expand($env))
        // ($variable.valueFrom.secretKeyRef | secret[.key] // error("\($pod) needs \(.key) in \(.name)"))))) as $env
| def port: . as $port | first($container.ports[] | select(.name == $port).containerPort) // $port;
  ($template.spec.securityContext | if .runAsUser then "\(.runAsUser):\(.runAsGroup)" else $image.user end) as $user
| [ $container.volumeMounts[]
    | .name as $name
    | (first($template.spec.volumes[]? | select(.name == $name)) // {}) as $volume
    | . + if $volume.configMap then {kind: "files", files: ($volume.configMap | config_map)}
          elif $volume.emptyDir then {kind: "scratch"}
          elif any($workload.spec.volumeClaimTemplates[]?; .metadata.name == $name) then {kind: "claim"}
          else error("\($pod) has no volume \($name)") end
  ] as $mounts
| def probe: if .httpGet then ["GET", ":\(.httpGet.port | port)\(.httpGet.path)"] else .exec.command // [] end;
  {
    spec_is_redis: $is_redis,
    spec_user: $user,
    spec_grace_seconds: ($template.spec.terminationGracePeriodSeconds // 30),
    spec_environment: [$env | to_entries[] | "\(.key)=\(.value)"],
    spec_command: [(($container.command // $image.entrypoint) + $container.args)[] | expand($env)],
    spec_mounts: [$mounts[] | "\(.kind)-\(.name) \(.mountPath)"],
    spec_file_names: [$mounts[] | "files-\(.name)/\(.files // {} | keys_unsorted[])"],
    spec_file_contents: [$mounts[].files[]?],
    spec_startup: ($container.startupProbe | probe),
    spec_readiness: ($container.readinessProbe | probe),
    spec_liveness: ($container.livenessProbe | probe),
    spec_services: [
      .[] | select(.kind == "Service" and all(.spec.selector | to_entries[]; $labels[.key] == .value)).metadata.name
    ]
  }
| to_entries[]
| if .value | type == "array" then "\(.key)=(\(.value | @sh))" else "\(.key)=\(.value | @sh)" end
