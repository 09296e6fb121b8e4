# Each test names every alert that fires, so it also shows that the others do not.
rule_files: [rules.json]
evaluation_interval: 10s

tests:
  - name: a healthy rush, in which most buyers are refused
    interval: 10s
    input_series:
      - &up {series: 'up{job="stockade", namespace="shop"}', values: 1+0x180}
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="201", code="ok"}', values: 0+100x90}
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="409", code="sold-out"}', values: 0+90000x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="0.1", route="createPurchase"}', values: 0+999x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="1.0", route="createPurchase"}', values: 0+1000x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="+Inf", route="createPurchase"}', values: 0+1000x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="0.1", route="listEvents"}', values: 0+0x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="5.0", route="listEvents"}', values: 0+1000x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="+Inf", route="listEvents"}', values: 0+1000x90}
      - {series: 'jvm_gc_pause_seconds_sum{job="stockade", namespace="shop", pod="a"}', values: 0+0.3x90}
    promql_expr_test:
      - {eval_time: 10m, expr: &firing 'count by (alertname, severity) (ALERTS{alertstate="firing"})', exp_samples: []}

  - name: one instance of two is down, and then both
    interval: 10s
    input_series:
      - {series: 'up{job="stockade", namespace="shop", pod="a"}', values: 0+0x90}
      - {series: 'up{job="stockade", namespace="shop", pod="b"}', values: 1+0x30 0+0x60}
    promql_expr_test:
      - {eval_time: 5m, expr: *firing, exp_samples: []}
      - {eval_time: 7m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeDown", severity="critical"}', value: 1}]}

  - name: a failover, and later an outage from which Redis comes back empty
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_redis_masters_unavailable{job="stockade", namespace="shop"}', values: 0 1 1 0+0x26 1+0x11 0+0x40}
      - {series: 'stockade_redis_data_losses_total{job="stockade", namespace="shop"}', values: 0+0x41 1+0x40}
    promql_expr_test:
      - {eval_time: 20s, expr: *firing, exp_samples: []}
      - {eval_time: 6m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeRedisUnavailable", severity="critical"}', value: 1}]}
      - {eval_time: 8m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeRedisLostData", severity="critical"}', value: 1}]}

  - name: one request in twenty fails
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="201", code="ok"}', values: 0+95x90}
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="503", code="unavailable"}', values: 0+5x90}
    promql_expr_test:
      - {eval_time: 1m, expr: *firing, exp_samples: []}
      - {eval_time: 3m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeFailingRequests", severity="critical"}', value: 1}]}

  - name: the first unknown outcomes ever, and later some more
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="504", code="outcome-unknown"}', values: _x6 3+0x53 4+0x30}
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="201", code="ok"}', values: 0+1000x90}
    promql_expr_test:
      - {eval_time: 2m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeOutcomesUnknown", severity="warning"}', value: 1}]}
      - {eval_time: 8m, expr: *firing, exp_samples: []}
      - {eval_time: 11m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeOutcomesUnknown", severity="warning"}', value: 1}]}

  - name: load is shed
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_requests_total{job="stockade", namespace="shop", status="503", code="overloaded"}', values: 0+500x90}
    promql_expr_test:
      - {eval_time: 2m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeOverloaded", severity="warning"}', value: 1}]}
      - {eval_time: 5m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeOverloaded", severity="warning"}', value: 1}]}

  - name: purchases are slow
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="0.5", route="createPurchase"}', values: 0+90x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="1.0", route="createPurchase"}', values: 0+100x90}
      - {series: 'stockade_request_duration_seconds_bucket{job="stockade", namespace="shop", le="+Inf", route="createPurchase"}', values: 0+100x90}
    promql_expr_test:
      - {eval_time: 3m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeSlowPurchases", severity="warning"}', value: 1}]}

  - name: replicas are slow
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_redis_wait_seconds_bucket{job="stockade", namespace="shop", le="0.25"}', values: 0+90x90}
      - {series: 'stockade_redis_wait_seconds_bucket{job="stockade", namespace="shop", le="1.0"}', values: 0+100x90}
      - {series: 'stockade_redis_wait_seconds_bucket{job="stockade", namespace="shop", le="+Inf"}', values: 0+100x90}
    promql_expr_test:
      - {eval_time: 3m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeSlowReplicas", severity="warning"}', value: 1}]}

  - name: holds are released late
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_expiry_lag_seconds_bucket{job="stockade", namespace="shop", le="2.0"}', values: 0+90x90}
      - {series: 'stockade_expiry_lag_seconds_bucket{job="stockade", namespace="shop", le="5.0"}', values: 0+100x90}
      - {series: 'stockade_expiry_lag_seconds_bucket{job="stockade", namespace="shop", le="+Inf"}', values: 0+100x90}
    promql_expr_test:
      - {eval_time: 3m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeLateExpiry", severity="warning"}', value: 1}]}

  - name: the heap is too small
    interval: 10s
    input_series:
      - *up
      - {series: 'jvm_gc_pause_seconds_sum{job="stockade", namespace="shop", pod="a"}', values: 0+4x90}
    promql_expr_test:
      - {eval_time: 8m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeBusyCollectingGarbage", severity="warning"}', value: 1}]}

  - name: the sink is down, and later the sender of webhooks too
    interval: 10s
    input_series:
      - *up
      - {series: 'up{job="stockade-sink", namespace="shop"}', values: 0+0x90}
      - {series: 'up{job="stockade-webhooks", namespace="shop"}', values: 1+0x32 0+0x50}
    promql_expr_test:
      - {eval_time: 4m, expr: *firing, exp_samples: []}
      - {eval_time: 6m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeSinkDown", severity="warning"}', value: 1}]}
      - {eval_time: 7m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeSinkDown", severity="warning"}', value: 1}, {labels: '{alertname="StockadeWebhooksDown", severity="warning"}', value: 1}]}

  - name: the sink works through a backlog, and then gets stuck
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_sink_lag_events{job="stockade-sink", namespace="shop"}', values: 1000000-10000x90 90000+0x90}
    promql_expr_test:
      - {eval_time: 12m, expr: *firing, exp_samples: []}
      - {eval_time: 21m, expr: *firing, exp_samples: []}
      - {eval_time: 27m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeSinkBehind", severity="warning"}', value: 1}]}

  - name: the sink has stopped a sale
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_sink_sales_stopped{job="stockade-sink", namespace="shop"}', values: 0+0x6 1+0x60}
    promql_expr_test:
      - {eval_time: 1m, expr: *firing, exp_samples: []}
      - {eval_time: 2m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeSinkStoppedSale", severity="critical"}', value: 1}]}

  - name: turns come late
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_turn_lag_seconds_bucket{job="stockade", namespace="shop", le="2.0"}', values: 0+90x90}
      - {series: 'stockade_turn_lag_seconds_bucket{job="stockade", namespace="shop", le="5.0"}', values: 0+100x90}
      - {series: 'stockade_turn_lag_seconds_bucket{job="stockade", namespace="shop", le="+Inf"}', values: 0+100x90}
    promql_expr_test:
      - {eval_time: 3m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeLateTurns", severity="warning"}', value: 1}]}

  - name: one webhook fails, and later they keep failing
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_webhook_failures_total{job="stockade-webhooks", namespace="shop"}', values: 0 1+0x29 2+1x60}
    promql_expr_test:
      - {eval_time: 150s, expr: *firing, exp_samples: []}
      - {eval_time: 8m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeWebhooksFailing", severity="warning"}', value: 1}]}

  - name: webhooks work through a backlog, and then get stuck
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_webhook_lag_events{job="stockade-webhooks", namespace="shop"}', values: 4000-100x30 900+0x60}
    promql_expr_test:
      - {eval_time: 5m, expr: *firing, exp_samples: []}
      - {eval_time: 10m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeWebhooksBehind", severity="warning"}', value: 1}]}

  - name: a webhook is set aside briefly, and later some stay so
    interval: 10s
    input_series:
      - *up
      - {series: 'stockade_webhook_set_aside_events{job="stockade-webhooks", namespace="shop"}', values: 1+0x6 0+0x29 3+0x60}
    promql_expr_test:
      - {eval_time: 6m, expr: *firing, exp_samples: []}
      - {eval_time: 13m, expr: *firing, exp_samples: [{labels: '{alertname="StockadeWebhooksSetAside", severity="warning"}', value: 1}]}
