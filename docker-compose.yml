# docker compose up --build --detach --wait
# It needs Compose 2.24 or later. Variables come from a .env file here; see .env.example.
# The name fixes the names of the volumes, so a change to it would leave the jobs behind.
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
  # The image is built here, and no registry has it.
  pull_policy: never
  # Large uploads wait here, and a tmpfs would be memory.
  volumes: ["scratch:/tmp"]
  depends_on:
    redis:
      condition: service_healthy
  environment: &settings
    # The password is part of a URL, so keep it to letters, digits and -._~
    REDIS_URL: ${REDIS_URL:-redis://:${REDIS_PASSWORD:-hanoi-internal}@${REDIS_PRIMARY:-redis}:6379/0}
    # The image holds loops compiled for the builder's processor. Those for another are kept here.
    NUMBA_CACHE_DIR: /tmp/numba
    # An empty setting keeps its default.
    HANOI_API_KEYS: ${HANOI_API_KEYS:-}
    HANOI_METRICS_KEY: ${HANOI_METRICS_KEY:-}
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
    HANOI_RETENTION_SECONDS: ${HANOI_RETENTION_SECONDS:-}
    HANOI_LEASE_SECONDS: ${HANOI_LEASE_SECONDS:-}
    HANOI_MAX_ATTEMPTS: ${HANOI_MAX_ATTEMPTS:-}

services:
  api:
    <<: *hanoi
    image: ${COMPOSE_PROJECT_NAME}-api:1.3.0
    command:
      [hanoi, api, --host, 0.0.0.0, --port, "8000", --published-on, "${API_ADDRESS:-127.0.0.1}"]
    # The API sees all of .env, so that it can refuse to start with a mistyped setting.
    env_file: [{ path: .env, required: false }]
    environment:
      <<: *settings
      # The likeliest slip, in case it is in the shell or in another file.
      HANOI_API_KEY: ${HANOI_API_KEY:-}
      # Hidden, so that scaling the workers does not replace the API.
      WORKER_CONTAINERS: ""
    networks:
      # The name by which nginx and Prometheus find every API.
      default: { aliases: [apis] }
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
    image: ${COMPOSE_PROJECT_NAME}-worker:1.3.0
    command: [hanoi, worker, --workers, "${WORKER_PROCESSES:-2}", --alive-file, /dev/shm/alive]
    deploy:
      replicas: ${WORKER_CONTAINERS:-1}
    # 1 GB for each of WORKER_PROCESSES, and 2 GB for the search process.
    mem_limit: ${WORKER_MEMORY:-4g}
    healthcheck:
      test: find /dev/shm/alive -newermt '-10 seconds' | grep -q .
      interval: 5s
      timeout: 5s
      start_period: 30s

  redis:
    <<: *confined
    extends: { file: deploy/redis.yml, service: redis }
    environment: { SERVICE: redis, PEER: redis-2 }
    volumes:
      - redis-data:/data

volumes:
  redis-data:
  scratch:
