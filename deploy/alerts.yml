# Every API gives the same figures for the store, so those are merged over the instances.
groups:
  - name: hanoi
    rules:
      - alert: HanoiApiDown
        expr: up{job="hanoi"} == 0 or absent(up{job="hanoi"})
        for: 1m
        annotations:
          summary: An API does not answer its scrape.
      - alert: HanoiStoreDown
        expr: min(hanoi_store_up) == 0
        for: 1m
        annotations:
          summary: Redis is away, or has become a replica. /readyz says which.
      - alert: HanoiReplicaMissing
        expr: min(hanoi_redis_replicas) < max(hanoi_redis_replicas_wanted)
        for: 1m
        annotations:
          summary: A replica is missing, so submits are refused.
      - alert: HanoiNoWorker
        expr: max by (lane) (hanoi_worker_processes) == 0
        for: 2m
        annotations:
          summary: A lane has no live worker, so its jobs wait.
      - alert: HanoiJobsWaiting
        expr: max(hanoi_oldest_queued_job_seconds) > 600
        for: 5m
        annotations:
          summary: A job has waited ten minutes for a worker.
      - alert: HanoiRequestsFailing
        expr: sum(rate(hanoi_requests_total{status=~"5.."}[5m])) > 0.05 * sum(rate(hanoi_requests_total[5m]))
        for: 5m
        annotations:
          summary: Over one request in twenty fails, as when the store is full.
