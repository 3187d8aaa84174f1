"""Prometheus metrics. Counters add up over the API's processes; most gauges are read from Redis."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from hanoi_contract.problems import Problem
from hanoi_jobs.census import Census
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.record import DURATION_BOUNDS
from hanoi_service.http.throttles import Throttles

_LATENCY_BUCKETS = (0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10, 40)


class Metrics:
    """The counters and gauges that `/metrics` shows."""

    def __init__(
        self, take_census: Callable[[], Census], throttles: Throttles, replicas_wanted: int
    ) -> None:
        registry = CollectorRegistry()
        requests = Counter(
            "hanoi_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        by_caller = Counter(
            "hanoi_caller_requests", "Requests answered.", ["caller"], registry=registry
        )
        latency = Histogram(
            "hanoi_request_seconds",
            "Time to the headers.",
            ["route"],
            buckets=_LATENCY_BUCKETS,
            registry=registry,
        )
        self.cache_hits = Counter(
            "hanoi_job_cache_hits", "Submits that found their job already there.", registry=registry
        )
        self.cache_misses = Counter(
            "hanoi_job_cache_misses", "Submits that made a new job.", registry=registry
        )
        self._requests, self._latency = cache(requests.labels), cache(latency.labels)
        self._by_caller = cache(by_caller.labels)
        self._registry = registry
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            self._registry = CollectorRegistry()
            MultiProcessCollector(self._registry)
        self._registry.register(_StoreGauges(take_census, replicas_wanted))
        self._registry.register(_ThrottleGauges(throttles))

    def count(
        self, method: str, route: str, status: int, seconds: float, caller: str | None
    ) -> None:
        """Record one answered request, and the time that it took to reach its headers."""
        self._requests(method, route, status).inc()
        self._latency(route).observe(seconds)
        if caller:
            self._by_caller(caller).inc()

    def text(self, only_caller: str | None) -> bytes:
        """Return the metrics. Given `only_caller`, leave out the series of all other callers."""
        return generate_latest(
            _OneCallersView(self._registry, only_caller) if only_caller else self._registry
        )


class _OneCallersView(Collector):
    """The metrics as a caller may see them, which is with no other caller's name."""

    def __init__(self, everything: Collector, caller: str) -> None:
        self._everything, self._caller = everything, caller

    def collect(self) -> Iterator[Metric]:
        for family in self._everything.collect():
            family.samples = [
                sample
                for sample in family.samples
                if sample.labels.get("caller", self._caller) == self._caller
            ]
            yield family


def _job_duration_histogram(stored: dict[str, int]) -> Metric:
    """Return the histogram of how long jobs took, from the store's counts.

    `stored` has the jobs of each bucket under `KIND:BOUND`, and their total time under `KIND:ms`.
    """
    family = HistogramMetricFamily("hanoi_job_seconds", "From submit to success.", labels=["kind"])
    bounds = (*DURATION_BOUNDS, "+Inf")
    for kind in KINDS:
        counts = accumulate(stored.get(f"{kind}:{bound}", 0) for bound in bounds)
        seconds = stored.get(f"{kind}:ms", 0) / 1000
        family.add_metric([kind], list(zip(bounds, counts, strict=True)), seconds)
    return family


class _ThrottleGauges(Collector):
    """The gauges of what is under way in this process."""

    def __init__(self, throttles: Throttles) -> None:
        self._throttles = throttles

    def collect(self) -> Iterator[Metric]:
        meaning = "Requests under way in the API process that answers."
        family = GaugeMetricFamily("hanoi_under_way", meaning, labels=["kind"])
        for kind, count in self._throttles.under_way().items():
            family.add_metric([kind], count)
        yield family


class _StoreGauges(Collector):
    """The gauges that are read from Redis at each scrape."""

    def __init__(self, take_census: Callable[[], Census], replicas_wanted: int) -> None:
        self._take_census, self._replicas_wanted = take_census, replicas_wanted

    def collect(self) -> Iterator[Metric]:
        try:
            census = self._take_census()
        except Problem:
            yield GaugeMetricFamily("hanoi_store_up", "Whether Redis answers.", 0)
            return
        yield GaugeMetricFamily("hanoi_store_up", "Whether Redis answers.", 1)
        stored = sum(census.bytes_by_caller.values())
        yield GaugeMetricFamily("hanoi_store_bytes", "Bytes stored or reserved.", stored)
        yield GaugeMetricFamily("hanoi_store_budget_bytes", "Bytes that may be.", census.capacity)
        yield GaugeMetricFamily("hanoi_redis_replicas", "Replicas in step.", census.replicas)
        yield GaugeMetricFamily(
            "hanoi_redis_replicas_wanted", "Replicas that a submit needs.", self._replicas_wanted
        )
        yield GaugeMetricFamily(
            "hanoi_oldest_queued_job_seconds",
            "The age of the oldest job that no worker has begun.",
            census.oldest_queued_seconds,
        )
        yield _job_duration_histogram(census.durations)
        for name, meaning, label, values in (
            ("hanoi_jobs", "Jobs in the store.", "status", census.jobs),
            (
                "hanoi_caller_store_bytes",
                "Bytes stored or reserved.",
                "caller",
                census.bytes_by_caller,
            ),
            ("hanoi_queue_depth", "Messages waiting.", "lane", census.queued_messages),
            ("hanoi_worker_processes", "Processes of live workers.", "lane", census.processes),
        ):
            family = GaugeMetricFamily(name, meaning, labels=[label])
            for key, value in values.items():
                family.add_metric([key], value)
            yield family
