"""The routes. A view takes a typed query, calls the core or the store, and returns."""

from hanoi_service.routes import grading, health, jobs, moves, pictures, solutions

ALL_ROUTES = tuple(module.routes for module in (moves, solutions, grading, jobs, pictures, health))
