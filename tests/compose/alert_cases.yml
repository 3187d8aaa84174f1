# For `promtool test rules`: no alert fires for ten healthy minutes, and then each one does.
rule_files: [../../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="hanoi"}', values: 1+0x10 0+0x20 }
      - { series: hanoi_store_up, values: 1+0x10 0+0x20 }
      - { series: hanoi_redis_replicas, values: 1+0x10 0+0x20 }
      - { series: hanoi_redis_replicas_wanted, values: 1+0x31 }
      - { series: 'hanoi_worker_processes{lane="long"}', values: 1+0x10 0+0x20 }
      - { series: hanoi_oldest_queued_job_seconds, values: 0+0x10 700+0x20 }
      - { series: 'hanoi_requests_total{status="200"}', values: 0+100x31 }
      - { series: 'hanoi_requests_total{status="503"}', values: 0+1x10 50+50x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 10m, exp_samples: [] }
      - expr: count(ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples: [{ labels: "{}", value: 6 }]
