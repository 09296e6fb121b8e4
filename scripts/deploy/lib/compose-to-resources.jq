# Turns the output of `docker-compose config` into the resources that pods.sh runs.
[ .services | to_entries[] | .key as $name | .value
  | [.tmpfs[]? | {name: "tmp", mountPath: sub(":.*"; "")}] as $scratch
  | [.volumes[]? | {name: .source, mountPath: .target}] as $kept
  | {kind: "Service", metadata: {name: $name}, spec: {selector: {service: $name}}},
    { kind: "StatefulSet",
      metadata: {name: $name},
      spec: {
        volumeClaimTemplates: [{metadata: {name: $kept[].name}}],
        template: {
          metadata: {labels: {service: $name}},
          spec: {
            volumes: [{name: $scratch[].name, emptyDir: {}}],
            containers: [{
              image: (.image // "stockade"),
              args: .command,
              env: [.environment // {} | to_entries[] | {name: .key, value}],
              volumeMounts: ($scratch + $kept),
              readinessProbe: {exec: {command: .healthcheck.test[1:]}}
            }]
          }
        }
      }
    }
]
