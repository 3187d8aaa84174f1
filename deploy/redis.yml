# The Redis that `redis` and `redis-2` both extend. Each sets SERVICE and PEER to their names.
#
# A replica replaces its data with its primary's, even if that is empty. So where there are two,
# neither takes up its role before it has compared their stores. A store's `claim` is -1 if it has
# never held a job, and otherwise the last time that it accepted one that no replica confirmed.
# The primary opens its port, and the replica follows, only if the primary's claim is as good.
services:
  redis:
    image: ${REDIS_IMAGE:-docker.io/library/redis:7.4-alpine}
    user: redis
    # REDIS_MAXMEMORY, and room for the pages that are copied while the log is rewritten.
    mem_limit: ${REDIS_MEMORY:-3g}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-hanoi-internal}
      PRIMARY: ${REDIS_PRIMARY:-redis}
      REPLICAS: ${HANOI_REDIS_REPLICAS:-0}
      IS_UNUSED: ${REDIS_URL:+yes}
    entrypoint:
      - sh
      - -c
      - |
        socket=/dev/shm/redis.sock
        own() { redis-cli -s $$socket "$$@" 2>/dev/null; }
        peer() { timeout 3 redis-cli -h "$$PEER" "$$@" 2>/dev/null; }

        # It prints nothing if that Redis is away, or is still loading.
        claim() {
          $$1 EVAL_RO "if redis.call('EXISTS', KEYS[1]) == 0 then return -1 end
            return redis.call('HGET', KEYS[1], 'unreplicated') or 0" 1 hanoi:totals |
            grep -Ex -e '-?[0-9]+'
        }

        open_if_safe() {
          until ours=$$(claim own); do sleep 0.2; done
          until theirs=$$(claim peer) || [ "$$ours" -ge 0 ]; do
            echo "$$SERVICE is empty, and waits to hear from $$PEER, which may hold jobs"
            sleep 1
          done
          if [ "$$ours" -ge "$${theirs:--1}" ]; then
            own CONFIG SET port 6379
          else
            echo "$$SERVICE will not serve: $$PEER holds jobs that it lacks." \
              "Put REDIS_PRIMARY=$$PEER in .env, and run docker compose up"
            own SHUTDOWN
          fi
        }

        follow_when_safe() {
          until ours=$$(claim own) && theirs=$$(claim peer) && [ "$$theirs" -ge "$$ours" ] &&
            peer ROLE | grep -qx master; do
            echo "$$SERVICE waits for $$PEER to be a primary that holds all of its jobs"
            sleep 1
          done
          own REPLICAOF "$$PEER" 6379
        }

        if [ "$$SERVICE" != "$$PRIMARY" ]; then
          # Until then it follows a port where nothing listens, so that it takes no writes.
          set -- "$$@" --port 6379 --replicaof 127.0.0.1 1
          follow_when_safe &
        elif [ -z "$$IS_UNUSED" ] && [ "$$SERVICE $$REPLICAS" != "redis 0" ]; then
          set -- "$$@" --port 0
          open_if_safe &
        fi
        # The password goes by standard input, since anyone on the host can read a command line.
        exec redis-server - "$$@" --unixsocket $$socket <<END
        requirepass "$$REDISCLI_AUTH"
        masterauth "$$REDISCLI_AUTH"
        END
      - sh
    command:
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --save
      - ""
      - --repl-diskless-sync-delay
      - "0"
      - --maxmemory-policy
      - noeviction
      # Twice HANOI_STORE_BYTES (1 GiB by default) and 64 MiB. Change the two together.
      - --maxmemory
      - ${REDIS_MAXMEMORY:-2112mb}
    healthcheck:
      # With -e, an error such as LOADING fails the check.
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 2s
      timeout: 5s
      start_period: 2m
