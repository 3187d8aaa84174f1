"""One way to use all three clients: a list of steps, each done to what the last one gave.

A step is a name with its arguments, as in JavaScript. `take` loops, and `progress` gives the calls
of the callback. A problem, or another error, is returned.
"""

import asyncio
import inspect
import json
import re
from decimal import Decimal
from itertools import islice
from pathlib import Path

from hanoi_client import AsyncClient, Client, Problem
from tests.e2e.launching import output
from tests.support.programs import required_program


def _step(value, name, *given):
    if name == "slice":
        return value[slice(*given)]
    if name == "at":
        return value[given[0]]
    member = getattr(value, name)
    if not callable(member):
        return member
    fields = given[-1] if given and isinstance(given[-1], dict) else None
    return member(*given) if fields is None else member(*given[:-1], **fields)


async def _take(items, most=None):
    if not hasattr(items, "__aiter__"):
        return list(islice(items, most))
    taken, iterator = [], aiter(items)
    async for item in iterator:
        taken.append(item)
        if len(taken) == most:
            await iterator.aclose()
    return taken


async def _awaited(value):
    return await value if inspect.isawaitable(value) else value


async def _in_python(client_class, steps, options):
    progress = []
    value = client = client_class(**options, on_progress=lambda at: progress.append([*at[:2]]))
    try:
        for name, *given in steps:
            if name == "take":
                value = await _take(value, *given)
            else:
                value = (
                    progress if name == "progress" else await _awaited(_step(value, name, *given))
                )
    except Problem as problem:
        return {"problem": {name: getattr(problem, name) for name in ("status", "type", "detail")}}
    except IndexError:
        return None
    except TimeoutError:
        return {"error": "TimeoutError"}
    finally:
        await _awaited(client.close())
    return value


def _with(value, change):
    if isinstance(value, dict):
        return {name: _with(member, change) for name, member in value.items()}
    return (
        [_with(each, change) for each in value]
        if isinstance(value, list | tuple)
        else change(value)
    )


def in_javascript(*steps, **options):
    def marked(value):
        return f"{Decimal(value):f}n" if type(value) is int and abs(value) >= 2**53 else value

    def unmarked(value):
        is_big = isinstance(value, str) and re.fullmatch(r"\d+n", value)
        return int(Decimal(value[:-1])) if is_big else value

    task = json.dumps(_with({"options": options, "steps": steps}, marked), default=str).encode()
    printed = output(required_program("node"), Path(__file__).with_name("drive.mjs"), stdin=task)
    return _with(json.loads(printed), unmarked)


def in_python(*steps, **options):
    return asyncio.run(_in_python(Client, steps, options))


def in_async_python(*steps, **options):
    return asyncio.run(_in_python(AsyncClient, steps, options))


DRIVERS = [in_python, in_async_python, in_javascript]
