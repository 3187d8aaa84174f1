# A second Redis, which must hold each job before its submit is acknowledged. In .env:
#   COMPOSE_FILE=docker-compose.yml:deploy/compose.replica.yml
#   HANOI_REDIS_REPLICAS=1
# REDIS_PRIMARY names the one in use, `redis` or `redis-2`. The other follows it; see redis.yml.
x-replicated: &replicated
  environment:
    # It has no default here, since it also tells `redis` of its peer when this file is left out.
    HANOI_REDIS_REPLICAS: ${HANOI_REDIS_REPLICAS:?put HANOI_REDIS_REPLICAS=1 in .env}
  depends_on:
    redis-2: { condition: service_healthy }

services:
  api: *replicated
  worker: *replicated

  redis-2:
    extends: { file: docker-compose.yml, service: redis }
    environment: { SERVICE: redis-2, PEER: redis }
    volumes:
      - redis-2-data:/data

volumes:
  redis-2-data:
