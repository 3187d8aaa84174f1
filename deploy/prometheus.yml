# For a Prometheus on the Compose network, hanoi-service_default. Keep alerts.yml beside it.
rule_files: [alerts.yml]

scrape_configs:
  - job_name: hanoi
    scrape_interval: 15s
    # `apis` has the address of every API container. Through nginx, each scrape would reach one.
    dns_sd_configs:
      - { names: [apis], type: A, port: 8000, refresh_interval: 5s }
    authorization:
      # In your copy, put the value of HANOI_METRICS_KEY here.
      credentials: METRICS-KEY
