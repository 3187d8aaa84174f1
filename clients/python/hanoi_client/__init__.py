"""A client for hanoi-service. Any result is a lazy list, and jobs are run when they are needed.

The logic is written once, as *flows* (`flows.py`), for both `Client` and `AsyncClient`.
"""

from hanoi_client.asynchronous import AsyncClient, AsyncJob, AsyncListing
from hanoi_client.problems import Problem, Unreachable
from hanoi_client.service import Progress
from hanoi_client.synchronous import Client, Job, Listing

__all__ = [
    "AsyncClient",
    "AsyncJob",
    "AsyncListing",
    "Client",
    "Job",
    "Listing",
    "Problem",
    "Progress",
    "Unreachable",
]
