# A second Redis, which must hold each job before its submit is acknowledged:
# echo HANOI_REDIS_REPLICAS=1 >>.env
# docker compose -f docker-compose.yml -f deploy/compose.replica.yml up --build --detach --wait
# REDIS_PRIMARY names the one in use, `redis` or `redis-2`. The other follows it.
x-primary-or-replica: &primary-or-replica
  entrypoint:
    - sh
    - -c
    - |
      primary=${REDIS_PRIMARY:-redis}
      [ "$$SERVICE" = "$$primary" ] || set -- "$$@" --replicaof "$$primary" 6379
      exec "$$@" --masterauth "$$REDISCLI_AUTH" --repl-diskless-sync-delay 0
    - sh

x-replicated: &replicated
  environment:
    # It has no default here, since that would miss the API that compose.proxy.yml adds.
    HANOI_REDIS_REPLICAS: ${HANOI_REDIS_REPLICAS:?put HANOI_REDIS_REPLICAS=1 in .env}
  depends_on:
    redis-2: { condition: service_healthy }

services:
  api: *replicated
  worker: *replicated

  redis:
    <<: *primary-or-replica
    environment: { SERVICE: redis }

  redis-2:
    <<: *primary-or-replica
    extends: { file: docker-compose.yml, service: redis }
    environment: { SERVICE: redis-2 }
    volumes:
      - redis-2-data:/data

volumes:
  redis-2-data:
