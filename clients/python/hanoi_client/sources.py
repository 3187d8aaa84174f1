"""Where a listing's items come from: a direct route, or a job's result.

A source gives any window as whole lines, and goes on after a break from the first that is missing.
"""

from collections.abc import Callable, Mapping
from typing import Any

import httpx

from hanoi_client.big_integers import as_sent
from hanoi_client.flows import READ, Flow, Sleep
from hanoi_client.problems import Problem
from hanoi_client.service import (
    MOST_RESUBMITS,
    PASSING_FAULTS,
    Body,
    Json,
    Retries,
    Service,
    job_path,
)

Take = Callable[[bytes, int], list[Any] | None]
"""A function that is given some whole items and their number. It may return values to hand on."""


class Source:
    """One list of the service's."""

    def __init__(self, service: Service, path: str = "", fields: Mapping[str, Any] = {}) -> None:
        self.service, self._path, self._fields = service, path, dict(fields)
        self.about: Json = {}
        self._total: int | None = None
        self._job: Json | None = None
        """The job that holds the items from `_job_begin` to before `_job_end`."""
        self._job_begin, self._job_end = 0, float("inf")
        self._job_request: Json | None = None
        """The job's request, if the source has submitted it and so may do that again."""

    @classmethod
    def of_job(cls, service: Service, job: Json) -> "Source":
        source = cls(service)
        source._job = job
        return source

    @property
    def total(self) -> int | None:
        if self._path or not self._job:
            return self._total
        return self._job["progress"]["total"] if self._job["total_is_exact"] else None

    def open(self) -> Flow[None]:
        """Find the total, with a job if need be. Only solutions with no bound may have none."""
        request: Json = {"kind": "solutions", **self._fields, "template": None}
        try:
            page = yield from self.service.call("POST", self._path, self._fields | {"limit": 0})
            self._total = page.pop("total")
            self.about = {k: v for k, v in page.items() if k not in ("items", "offset", "next")}
        except Problem as problem:
            request = self.service.offer_in(problem) | {"offset": None, "limit": None}
            self.about = {"puzzle": problem.body["puzzle"]}
        is_bounded = any(request.get(bound) is not None for bound in ("slack", "max_length"))
        has_an_end = is_bounded or request["kind"] != "solutions"
        if self._total is None and has_an_end and self.service.run_jobs:
            try:
                job = yield from self._attach(request)
            except Problem as problem:
                # Too many to count, but their first ones can still be read.
                if problem.name != "too-large" or not is_bounded:
                    raise
            else:
                self._total = job["progress"]["total"]
                self.about |= job["summary"] or {}

    def _attach(self, request: Json) -> Flow[Json]:
        job = yield from self.service.run(request)
        begin, limit = request.get("offset") or 0, request.get("limit")
        self._job, self._job_request = job, request
        self._job_begin, self._job_end = begin, float("inf") if limit is None else begin + limit
        return job

    def wait_for_total(self) -> Flow[None]:
        """If this is the result of a job that is still to learn its total, wait for its end."""
        if self._job and not self._path and self.total is None:
            yield from self.service.wait(self._job, None, None)

    def read(self, begin: int, count: int | None, style: Json, take: Take) -> Flow[int]:
        """Give `take` up to `count` items from `begin` on, and return how many there were.

        A count of 0 gives just the header, as if that were items.
        """
        retries, taken, losses = Retries(self.service.retry_seconds), 0, 0
        most_at_once: int | None = None

        def take_and_count(lines: bytes, items: int) -> list[Any] | None:
            nonlocal taken, losses
            taken, losses = taken + items, 0
            retries.note_progress()
            return take(lines, items)

        while count is None or taken < count or not (count or taken):
            left = None if count is None else count - taken
            limit = min(filter(None, (left, most_at_once)), default=left)
            try:
                response = yield from self._send(begin + taken, limit, style)
                if count == 0:
                    take((yield from Body(response).whole()), 0)
                    break
                sent = yield from _read_items(response, style["format"] == "csv", take_and_count)
                if limit is None or sent < limit:
                    break
            except PASSING_FAULTS as fault:
                yield from retries.pause_after(fault)
            except Problem as problem:
                if problem.name == "too-large" and problem.body.get("max_limit"):
                    most_at_once = problem.body["max_limit"]
                elif problem.name == "result-not-ready":
                    yield Sleep(0.2)
                elif problem.name == "not-found" and self._job_request and losses < MOST_RESUBMITS:
                    losses += 1
                    yield from self._attach(self._job_request)
                else:
                    offer = self.service.offer_in(problem)
                    has_window = offer["kind"] == "solutions" and not _prints_total(style)
                    window = {"offset": begin + taken, "limit": left} if has_window else {}
                    yield from self._attach(offer | {"offset": None, "limit": None} | window)
        return taken

    def _send(self, begin: int, limit: int | None, style: Json) -> Flow[httpx.Response]:
        end = float("inf") if limit is None else begin + limit
        style = {"template": self._fields.get("template")} | as_sent(style)
        # Solutions cost the service more to compress than to send over any fast link.
        encoding = {} if self._is_cheap_to_compress else {"Accept-Encoding": "identity"}
        is_whole_job = (self._job_begin, self._job_end) == (0, float("inf"))
        is_in_the_job = limit == 0 or (self._job_begin <= begin and end <= self._job_end)
        if self._job and (is_whole_job or (is_in_the_job and not _prints_total(style))):
            window = {"offset": max(0, begin - self._job_begin), "limit": limit}
            path = job_path(self._job["id"], "/result")
            return self.service.send("GET", path, style | window, Prefer="wait=20", **encoding)
        fields = self._fields | style | {"offset": begin, "limit": limit}
        return self.service.send("POST", self._path, fields, **encoding)

    @property
    def _is_cheap_to_compress(self) -> bool:
        kind = self._job["kind"] if self._job else self._path.rpartition("/")[2]
        is_local = httpx.URL(self.service.url).host in ("127.0.0.1", "::1", "localhost")
        return kind != "solutions" or not is_local


def _prints_total(style: Json) -> bool:
    """Return whether the header has the whole listing's total, which a window's job may lack."""
    return style["format"] == "text" and bool(style.get("header"))


def _read_items(response: httpx.Response, is_csv: bool, take: Take) -> Flow[int]:
    """Give `take` the response's whole items. Raise a passing fault if any is missing."""
    body, unfinished, items = Body(response), b"", 0
    while received := (yield READ):
        for block in body.blocks(received):
            lines, count, unfinished = _whole_items(unfinished + block, is_csv)
            items += count
            if count and (values := take(lines, count)):
                yield values
    if unfinished or items != int(response.headers.get("Hanoi-Items", items)):
        raise httpx.ReadError("the stream ended before its last item")
    return items


def _whole_items(data: bytes, is_csv: bool) -> tuple[bytes, int, bytes]:
    """Return the whole items at the front of `data`, their number, and what is left."""
    end, count = data.rfind(b"\n") + 1, data.count(b"\n")
    if is_csv and b'"' in data:
        # A line break after an odd number of quotes is inside a cell.
        end = count = quotes = size = 0
        for line in data.split(b"\n")[:-1]:
            quotes, size = quotes + line.count(b'"'), size + len(line) + 1
            if quotes % 2 == 0:
                end, count = size, count + 1
    return data[:end], count, data[end:]


class LengthsSource(Source):
    """The counts by length, which come in one answer and so are written as lines here."""

    def open(self) -> Flow[None]:
        try:
            self.about = yield from self.service.call("POST", self._path, self._fields)
        except Problem as problem:
            job = yield from self._attach(self.service.offer_in(problem))
            self._total = job["progress"]["total"]
            self.about = {"total": job["summary"]["count"], "puzzle": problem.body["puzzle"]}
        else:
            self._items = list(map(as_sent, self.about.pop("items")))
            self._total = len(self._items)

    def read(self, begin: int, count: int | None, style: Json, take: Take) -> Flow[int]:
        if self._job:
            return (yield from super().read(begin, count, style, take))
        if style["format"] not in ("csv", "ndjson"):
            raise ValueError("counts by length can be had as json, ndjson or csv")
        is_csv, items = style["format"] == "csv", self._items[begin:][:count]
        form = "{length},{count}\n" if is_csv else '{{"length":{length},"count":"{count}"}}\n'
        has_header = is_csv and style.get("header") is not False
        lines = "length,count\n" * has_header + "".join(map(form.format_map, items))
        if values := take(lines.encode(), len(items)):
            yield values
        return len(items)
