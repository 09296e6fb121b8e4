# docs/operations.md says what to do about each. Refusals such as sold-out are the service at work,
# and raise nothing.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: stockade
spec:
  groups:
    - name: stockade
      rules:
        - alert: StockadeDown
          expr: absent(up{job="stockade"} == 1)
          for: 1m
          labels: {severity: critical}
          annotations:
            summary: No instance answers. Nothing is sold, and no hold is released.

        - alert: StockadeRedisUnavailable
          expr: max by (namespace) (stockade_redis_masters_unavailable{job="stockade"}) > 0
          # Longer than a failover.
          for: 30s
          labels: {severity: critical}
          annotations:
            summary: An instance cannot use a Redis master.

        - alert: StockadeRedisLostData
          expr: max by (namespace) (increase(stockade_redis_data_losses_total{job="stockade"}[1h])) > 0
          labels: {severity: critical}
          annotations:
            summary: Redis has lost data. Sales that lost purchases are paused until an admin resumes them.

        - alert: StockadeFailingRequests
          expr: |
            sum by (namespace) (rate(stockade_requests_total{job="stockade", status=~"5..", code!="overloaded"}[1m]))
              / sum by (namespace) (rate(stockade_requests_total{job="stockade"}[1m])) > 0.01
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: "{{ $value | humanizePercentage }} of requests fail."

        - alert: StockadeOutcomesUnknown
          # A counter appears with its first events already in it, and increase() misses those.
          expr: |
            sum by (namespace) (
              increase(stockade_requests_total{job="stockade", code="outcome-unknown"}[5m]) > 0
              or (stockade_requests_total{job="stockade", code="outcome-unknown"} > 0
                unless stockade_requests_total{job="stockade", code="outcome-unknown"} offset 5m)
            )
          labels: {severity: warning}
          annotations:
            summary: Some requests were answered with 504, and may or may not have taken effect.

        - alert: StockadeOverloaded
          expr: sum by (namespace) (rate(stockade_requests_total{job="stockade", code="overloaded"}[1m])) > 0
          for: 1m
          labels: {severity: warning}
          annotations:
            summary: "{{ $value | humanize }} requests a second are turned away."

        - alert: StockadeSlowPurchases
          expr: |
            histogram_quantile(0.99, sum by (namespace, le) (
              rate(stockade_request_duration_seconds_bucket{job="stockade", route="createPurchase"}[1m]))) > 0.5
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: One purchase in a hundred takes over {{ $value | humanizeDuration }}.

        - alert: StockadeSlowReplicas
          expr: |
            histogram_quantile(0.99, sum by (namespace, le) (
              rate(stockade_redis_wait_seconds_bucket{job="stockade"}[1m]))) > 0.25
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: One batch in a hundred waits over {{ $value | humanizeDuration }} for the replicas.

        - alert: StockadeLateExpiry
          expr: |
            histogram_quantile(0.99, sum by (namespace, le) (
              rate(stockade_expiry_lag_seconds_bucket{job="stockade"}[1m]))) > 2
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: Expired holds go back on sale over {{ $value | humanizeDuration }} late.

        - alert: StockadeLateTurns
          expr: |
            histogram_quantile(0.99, sum by (namespace, le) (
              rate(stockade_turn_lag_seconds_bucket{job="stockade"}[1m]))) > 2
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: Buyers in a queue get their turn over {{ $value | humanizeDuration }} late.

        - alert: StockadeBusyCollectingGarbage
          expr: sum by (namespace, pod) (rate(jvm_gc_pause_seconds_sum{job=~"stockade|stockade-sink|stockade-webhooks"}[2m])) > 0.2
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.pod }} is paused for {{ $value | humanizePercentage }} of the time."

    # Silent where there is no sink.
    - name: stockade-sink
      rules:
        - alert: StockadeSinkDown
          expr: max by (namespace) (up{job="stockade-sink"}) == 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The sink does not answer, so PostgreSQL is falling behind.

        - alert: StockadeSinkBehind
          # A backlog that is shrinking is what follows every rush.
          expr: |
            max by (namespace) (min_over_time(stockade_sink_lag_events{job="stockade-sink"}[5m])) > 0
              and max by (namespace) (delta(stockade_sink_lag_events{job="stockade-sink"}[5m])) >= 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The sink is at least {{ $value | humanize }} events behind, and not catching up.

        - alert: StockadeSinkStoppedSale
          expr: max by (namespace) (stockade_sink_sales_stopped{job="stockade-sink"}) > 0
          labels: {severity: critical}
          annotations:
            summary: A sale's feed no longer matches its copy in PostgreSQL.

    # Silent where there are no webhooks. Sooner than the sink's, because a buyer's turn runs out.
    - name: stockade-webhooks
      rules:
        - alert: StockadeWebhooksDown
          expr: max by (namespace) (up{job="stockade-webhooks"}) == 0
          for: 1m
          labels: {severity: warning}
          annotations:
            summary: The sender does not answer, so the shop hears of no event.

        - alert: StockadeWebhooksFailing
          expr: sum by (namespace) (rate(stockade_webhook_failures_total{job="stockade-webhooks"}[1m])) > 0
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: Deliveries keep failing, and later events wait behind them.

        - alert: StockadeWebhooksBehind
          expr: |
            max by (namespace) (min_over_time(stockade_webhook_lag_events{job="stockade-webhooks"}[2m])) > 0
              and max by (namespace) (delta(stockade_webhook_lag_events{job="stockade-webhooks"}[2m])) >= 0
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: Webhooks are at least {{ $value | humanize }} events behind, and not catching up.

        - alert: StockadeWebhooksSetAside
          expr: max by (namespace) (stockade_webhook_set_aside_events{job="stockade-webhooks"}) > 0
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: The endpoint keeps refusing some events, so {{ $value | humanize }} are set aside.
