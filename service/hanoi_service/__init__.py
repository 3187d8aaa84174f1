"""The HTTP API, its page, and the command line."""

from importlib.metadata import version

VERSION = version("hanoi-service")
