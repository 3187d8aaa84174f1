#!/usr/bin/env python3
"""Run a job, read its moves, download them and have them graded.

First: pip install ./clients/python
Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.py [DISKS]
"""

import sys
import tempfile
from pathlib import Path

from hanoi_client import Client

disks = int(sys.argv[1]) if sys.argv[1:] else 10
with Client() as client, tempfile.TemporaryDirectory() as folder:
    moves = client.submit(kind="moves", disks=disks).wait().result
    print(f"{moves.total} moves, and the middle one is of disk {moves[len(moves) // 2]['disk']}")
    moves.download(file := Path(folder, "moves.txt"))
    print("optimal:", str(client.verify(disks=disks, moves=file.read_text())["optimal"]).lower())
