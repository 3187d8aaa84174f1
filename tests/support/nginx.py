"""The system's nginx in front of a service, on loopback."""

import socket
import subprocess
from contextlib import contextmanager, suppress

from hanoi_service.launch.supervisor import end_with_parent
from tests.support.programs import required_program
from tests.support.stack import ROOT, eventually, free_port, kill_family

SHIPPED = (ROOT / "deploy/nginx.conf").read_text()
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(stack, location=SHIPPED):
    """Gives its origin."""
    program, port = required_program("nginx", "/usr/sbin/nginx"), free_port()
    (folder := stack.folder / f"nginx-{port}").mkdir()
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{
            access_log off;
            {"".join(f"{name}_temp_path {folder}/{name};" for name in _TEMPORARY)}
            server {{
                listen 127.0.0.1:{port};
                {location.replace("127.0.0.1:8000", f"127.0.0.1:{stack.port}")}
            }}
        }}
    """)
    command = [program, "-e", folder / "log", "-c", folder / "nginx.conf"]
    process = subprocess.Popen(command, preexec_fn=end_with_parent)

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    try:
        eventually(listens, 20)
        yield f"http://127.0.0.1:{port}"
    finally:
        kill_family(process)
