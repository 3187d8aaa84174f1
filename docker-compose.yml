# docker compose up --build --detach --wait --scale worker=2
# Variables come from the shell or from a .env file here; docs/containers.md describes them.
name: hanoi-service

x-confined: &confined
  init: true
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "5" }

x-hanoi: &hanoi
  <<: *confined
  build:
    context: .
    args:
      PYTHON_IMAGE: ${PYTHON_IMAGE:-docker.io/library/python:3.11-slim}
  # A volume of its own for each container: large uploads wait here, and a tmpfs would be memory.
  volumes: [/tmp]
  depends_on:
    redis:
      condition: service_healthy
  environment:
    # The password is part of a URL, so keep it to letters, digits and -._~
    REDIS_URL: redis://:${REDIS_PASSWORD:-hanoi-internal}@${REDIS_PRIMARY:-redis}:6379/0
    # The image holds loops compiled for the builder's processor. Those for another are kept here.
    NUMBA_CACHE_DIR: /tmp/numba
    # An empty setting keeps its default.
    HANOI_API_KEYS: ${HANOI_API_KEYS:-}
    HANOI_CORS_ORIGINS: ${HANOI_CORS_ORIGINS:-}
    HANOI_LOG_LEVEL: ${HANOI_LOG_LEVEL:-}
    HANOI_TASK_EVENTS: ${HANOI_TASK_EVENTS:-}
    HANOI_PROXIES: ${HANOI_PROXIES:-}
    HANOI_DATA_FOLDER: ${HANOI_DATA_FOLDER:-}
    HANOI_MAX_BODY_BYTES: ${HANOI_MAX_BODY_BYTES:-}
    HANOI_MAX_JSON_DEPTH: ${HANOI_MAX_JSON_DEPTH:-}
    HANOI_MAX_JSON_VALUES: ${HANOI_MAX_JSON_VALUES:-}
    HANOI_MAX_DIGITS: ${HANOI_MAX_DIGITS:-}
    HANOI_MAX_LABEL_LENGTH: ${HANOI_MAX_LABEL_LENGTH:-}
    HANOI_MAX_STREAM_BYTES: ${HANOI_MAX_STREAM_BYTES:-}
    HANOI_MAX_LIVE_JOBS: ${HANOI_MAX_LIVE_JOBS:-}
    HANOI_REQUESTS_PER_SECOND: ${HANOI_REQUESTS_PER_SECOND:-}
    HANOI_API_PROCESSES: ${HANOI_API_PROCESSES:-}
    HANOI_MAX_POLLS: ${HANOI_MAX_POLLS:-}
    HANOI_MAX_CONNECTIONS: ${HANOI_MAX_CONNECTIONS:-}
    HANOI_MAX_STREAMS: ${HANOI_MAX_STREAMS:-}
    HANOI_MAX_UPLOADS: ${HANOI_MAX_UPLOADS:-}
    HANOI_STALL_SECONDS: ${HANOI_STALL_SECONDS:-}
    HANOI_KEEP_ALIVE_SECONDS: ${HANOI_KEEP_ALIVE_SECONDS:-}
    HANOI_REDIS_REPLICAS: ${HANOI_REDIS_REPLICAS:-}
    HANOI_STORE_BYTES: ${HANOI_STORE_BYTES:-}
    HANOI_MAX_JOB_BYTES: ${HANOI_MAX_JOB_BYTES:-}
    HANOI_MAX_JOB_SECONDS: ${HANOI_MAX_JOB_SECONDS:-}
    HANOI_RESULT_TTL_SECONDS: ${HANOI_RESULT_TTL_SECONDS:-}
    HANOI_LEASE_SECONDS: ${HANOI_LEASE_SECONDS:-}
    HANOI_MAX_ATTEMPTS: ${HANOI_MAX_ATTEMPTS:-}

services:
  api:
    <<: *hanoi
    command: [hanoi, api, --host, 0.0.0.0, --port, "8000"]
    # 1 GB for each of HANOI_API_PROCESSES.
    mem_limit: ${API_MEMORY:-1g}
    ports:
      # Set HANOI_API_KEYS before you publish it more widely.
      - "${API_ADDRESS:-127.0.0.1}:${API_PORT:-8000}:8000"
    healthcheck:
      # Not /readyz: the direct routes go on working without Redis or a worker.
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          api = HTTPConnection("127.0.0.1:8000", timeout=5)
          api.request("GET", "/healthz")
          raise SystemExit(api.getresponse().status != 200)
      interval: 10s
      timeout: 10s
      start_period: 30s

  worker:
    <<: *hanoi
    command: [hanoi, worker, --workers, "${WORKER_PROCESSES:-2}"]
    # 1 GB for each of WORKER_PROCESSES, and 2 GB for the search process.
    mem_limit: ${WORKER_MEMORY:-4g}
    healthcheck:
      test: [CMD, hanoi, worker, --check]
      interval: 10s
      timeout: 20s
      start_period: 30s

  redis:
    <<: *confined
    image: ${REDIS_IMAGE:-docker.io/library/redis:7.4-alpine}
    user: redis
    # REDIS_MAXMEMORY, and room for the pages that are copied while the log is rewritten.
    mem_limit: ${REDIS_MEMORY:-3g}
    command:
      - redis-server
      - --port
      - "6379"
      - --dir
      - /data
      - --requirepass
      - ${REDIS_PASSWORD:-hanoi-internal}
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --maxmemory-policy
      - noeviction
      # Twice HANOI_STORE_BYTES (1 GiB by default) and 64 MiB. Change the two together.
      - --maxmemory
      - ${REDIS_MAXMEMORY:-2112mb}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-hanoi-internal}
    volumes:
      - redis-data:/data
    healthcheck:
      # With -e, an error such as LOADING fails the check.
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 5s
      timeout: 5s
      start_period: 2m

volumes:
  redis-data:
