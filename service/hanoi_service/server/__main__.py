"""`python -m hanoi_service.server DESCRIPTOR`: one API process, as `hanoi api` runs it."""

import os
import socket
import sys

from hanoi_jobs.settings import Settings
from hanoi_service.app import create_app
from hanoi_service.server.process import serve

serve(socket.socket(fileno=int(sys.argv[1])), Settings.from_environment(os.environ), create_app)
