# Two API containers behind nginx, so that either can be replaced while the other serves. In .env:
#   COMPOSE_FILE=docker-compose.yml:deploy/compose.proxy.yml
x-behind-the-proxy: &behind-the-proxy
  environment:
    HANOI_PROXIES: ${HANOI_PROXIES:-1}

services:
  api:
    <<: *behind-the-proxy
    ports: !reset []

  api-2:
    <<: *behind-the-proxy
    extends: { file: docker-compose.yml, service: api }
    image: ${COMPOSE_PROJECT_NAME}-api-2:1.3.0
    ports: !reset []

  proxy:
    image: ${NGINX_IMAGE:-docker.io/library/nginx:1.30-alpine}
    # nginx must be told the name server, whose address differs between Docker and Podman.
    command:
      - sh
      - -c
      - |
        awk '/^nameserver/ { print "resolver", $$2, "valid=1s ipv6=off;"; exit }' \
          /etc/resolv.conf >/tmp/resolver.conf
        exec nginx -e stderr -c /etc/hanoi-proxy.conf
    user: "10001"
    init: true
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "5" }
    mem_limit: 512m
    # A graceful stop would wait for every held poll.
    stop_signal: SIGTERM
    tmpfs: [/tmp]
    volumes:
      - ./deploy/compose.proxy.conf:/etc/hanoi-proxy.conf:ro,z
    ports:
      - "${API_ADDRESS:-127.0.0.1}:${API_PORT:-8000}:8000"
    depends_on:
      api: { condition: service_healthy }
      api-2: { condition: service_healthy }
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/healthz"]
      interval: 5s
      timeout: 5s
      start_period: 30s
