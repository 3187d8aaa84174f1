"""The routes that are not plain lists. Each gives its answer even where that takes a job."""

import time
from collections.abc import Mapping
from typing import Any

import httpx

from hanoi_client.flows import Flow, Sleep
from hanoi_client.listings import parsed_items
from hanoi_client.problems import Problem
from hanoi_client.service import Json, Service, job_path
from hanoi_client.sources import LengthsSource, Source

Fields = Mapping[str, Any]


def listing(service: Service, path: str, fields: Fields) -> Flow[tuple[Source, int, int | None]]:
    """Return a route's source, with the beginning and the limit that the fields give."""
    others = {name: value for name, value in fields.items() if name not in ("offset", "limit")}
    begin, limit = int(fields.get("offset") or 0), fields.get("limit")
    if begin < 0 or int(limit or 0) < 0:
        raise ValueError("offset and limit must not be negative")
    source = (LengthsSource if path.endswith("/lengths") else Source)(service, path, others)
    yield from source.open()
    return source, begin, None if limit is None else int(limit)


def count(service: Service, fields: Fields) -> Flow[Any]:
    try:
        return (yield from service.call("POST", "/v1/solutions/count", fields))
    except Problem as problem:
        job, puzzle = (yield from service.run(service.offer_in(problem))), problem.body["puzzle"]
    return {"disks": puzzle["disks"], **job["summary"], "puzzle": puzzle}


def sample(service: Service, fields: Fields) -> Flow[Any]:
    try:
        return (yield from service.call("POST", "/v1/solutions/sample", fields))
    except Problem as problem:
        job = yield from service.run(service.offer_in(problem))
    draw = {name: fields.get(name) for name in ("count", "seed", "template")}
    return (yield from service.call("GET", job_path(job["id"], "/sample"), draw))


def position(service: Service, fields: Fields) -> Flow[Any]:
    try:
        return (yield from service.call("POST", "/v1/position", fields))
    except Problem as problem:
        job = yield from service.run(service.offer_in(problem))
    items = yield from _first_items(service, job, None)
    if job["kind"] == "moves":
        moves = [f"{move['disk']}{move['from']}{move['to']}" for move in items]
    elif items:
        moves = items[0]["moves"]
    else:
        raise IndexError("there is no solution with this number")
    return (
        yield from service.call("POST", "/v1/position", {**fields, "number": None, "moves": moves})
    )


def hint(service: Service, fields: Fields) -> Flow[Any]:
    """Return a hint. From a job, its only option is the best move: each other would take a job."""
    try:
        return (yield from service.call("POST", "/v1/hint", fields))
    except Problem as problem:
        job, puzzle = (yield from service.run(service.offer_in(problem))), problem.body["puzzle"]
    (move,), distance = (yield from _first_items(service, job, 1)), job["progress"]["total"]
    played = {**fields, "moves": f"{move['disk']}{move['from']}{move['to']}", "step": 1}
    reached = (yield from service.call("POST", "/v1/position", played))["position"]
    options = [{"move": move, "distance": distance - 1, "position": reached}]
    # A job finds its moves by a search, which proves them shortest.
    return {
        "distance": distance,
        "move": move,
        "options": options,
        "optimality": "proven",
        "puzzle": puzzle,
    }


def _first_items(service: Service, job: Json, count: int | None) -> Flow[list[Any]]:
    items: list[Any] = []
    source, as_objects = Source.of_job(service, job), {"format": "ndjson"}
    yield from source.read(0, count, as_objects, lambda *got: items.extend(parsed_items(*got)))
    return items


def jobs(service: Service, fields: Fields) -> Flow[list[Json]]:
    found: dict[str, Json] = {}
    offset = 0
    while items := (yield from service.call("GET", "/v1/jobs", {**fields, "offset": offset}))[
        "items"
    ]:
        # A job that is submitted meanwhile shifts the pages, so one may come twice.
        found |= {job["id"]: job for job in items}
        offset += len(items)
    return list(found.values())


def cancel(service: Service, job: Json) -> Flow[None]:
    job |= yield from service.call("POST", job_path(job["id"], "/cancel"), {})


def delete(service: Service, job: Json) -> Flow[None]:
    try:
        yield from service.call("DELETE", job_path(job["id"]), {})
    except Problem as problem:
        # An earlier try may have deleted it, and lost its answer.
        if problem.name != "not-found":
            raise


def cursor(service: Service, after: str) -> Flow[str]:
    """Return a cursor that a retry cannot move, as it would move `now`."""
    if after != "now":
        return after
    return _next_cursor((yield from service.call("GET", "/v1/events", {"after": after})))


def events(service: Service, after: str, tag: str | None) -> Flow[None]:
    after = yield from cursor(service, after)
    while True:
        asked_at, fields = time.monotonic(), {"after": after, "tag": tag}
        page = yield from service.call("GET", "/v1/events", fields, Prefer="wait=20")
        after = _next_cursor(page)
        # A busy service answers a poll early, and must not be asked again at once.
        yield page["items"] or Sleep(max(0, asked_at + 1 - time.monotonic()))


def _next_cursor(page: Json) -> str:
    return httpx.URL(page["next"]).params["after"]
