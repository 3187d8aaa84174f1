"""A look at the whole store, for `/readyz` and the metrics."""

from dataclasses import dataclass
from typing import Any

from hanoi_contract.job_status import JobStatus
from hanoi_jobs.connection import BECAME_A_REPLICA, Connection, StoreUnavailable
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.record import LANES, Worker

# A replica reports to its primary once a second.
_LONGEST_REPLICA_SILENCE_SECONDS = 3


@dataclass(frozen=True)
class Census:
    """What the store and the queues hold, and which workers and replicas are alive."""

    jobs: dict[JobStatus, int]
    """The number of jobs with each status."""
    bytes_by_caller: dict[str, int]
    capacity: int
    queued_messages: dict[str, int]
    """The number of messages in each lane's queue."""
    workers: list[Worker]
    replicas: int
    oldest_queued_seconds: float
    durations: dict[str, int]
    """The histogram of job times. `KIND:BOUND` counts one bucket, and `KIND:ms` sums them."""

    @property
    def processes(self) -> dict[str, int]:
        """The number of live worker processes in each lane."""
        return {
            lane: sum(worker.processes for worker in self.workers if worker.lane == lane)
            for lane in LANES
        }


def take_census(connection: Connection) -> Census:
    """Return the census, or raise `StoreUnavailable` unless Redis answers and is the primary."""
    with connection.guarded() as redis, redis.pipeline(transaction=False) as batch:
        batch.info("replication")
        batch.time()
        batch.zrange("hanoi:workers", 0, -1, withscores=True)
        batch.hgetall("hanoi:totals")
        batch.zrange("hanoi:queued", 0, 0, withscores=True)
        batch.hgetall("hanoi:durations")
        for queue in QUEUES.values():
            batch.llen(queue)
        replication, clock, workers, totals, oldest, durations, *depths = batch.execute()
    if replication["role"] != "master":
        connection.drop_connections()
        raise StoreUnavailable(BECAME_A_REPLICA)
    now_ms = clock[0] * 1000 + clock[1] // 1000
    return Census(
        jobs={status: int(totals.get(status.encode(), 0)) for status in JobStatus},
        bytes_by_caller=bytes_by_caller(totals),
        capacity=connection.capacity(),
        queued_messages=dict(zip(LANES, depths, strict=True)),
        workers=[Worker.from_name(name.decode()) for name, lapses in workers if lapses > now_ms],
        replicas=_count_live_replicas(replication),
        oldest_queued_seconds=(now_ms - oldest[0][1]) / 1000 if oldest else 0,
        durations={name.decode(): int(count) for name, count in durations.items()},
    )


def bytes_by_caller(totals: dict[bytes, bytes]) -> dict[str, int]:
    """Return the bytes of everyone who has ever had a job, from the hash `hanoi:totals`."""
    return {
        name.decode().removeprefix("bytes:"): int(size)
        for name, size in totals.items()
        if name.startswith(b"bytes:")
    }


def _count_live_replicas(replication: dict[str, Any]) -> int:
    """Count those that are in step. Redis also lists one that is frozen, or is still copying."""
    return sum(
        replica.get("state") == "online" and replica["lag"] <= _LONGEST_REPLICA_SILENCE_SECONDS
        for replica in replication.values()
        if isinstance(replica, dict)
    )
