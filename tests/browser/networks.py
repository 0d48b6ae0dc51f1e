"""What lies between a browser and the server, all on the loopback address: a real proxy, and a line that dies."""

import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

_NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {
        listen 127.0.0.1:OUTER ssl;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        location / {
            proxy_pass http://127.0.0.1:INNER;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
        }
    }
}
"""


def program(*names):
    found = (shutil.which(name) or shutil.which(name, path="/usr/sbin") for name in names)
    return next(filter(None, found), None) or pytest.skip(f"{names[0]} is not on the PATH")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


@contextmanager
def nginx(folder, outer, inner):
    """With HTTPS, and the lines that docs/serving.md gives."""
    key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    subprocess.run([program("openssl"), *key.split()], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(_NGINX.replace("OUTER", str(outer)).replace("INNER", str(inner)))
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            while not (folder / "nginx.pid").exists():
                assert proxy.poll() is None
                time.sleep(0.05)
            yield
        finally:
            proxy.kill()


class Line:
    """Passes bytes to a port. Once it is cut, its connections stay open and carry nothing, as when Wi-Fi goes."""

    def __init__(self, port):
        self._listener, self._sockets, self._dead = socket.create_server(("127.0.0.1", 0)), [], set()
        self.port, self.is_up = self._listener.getsockname()[1], True
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def cut(self):
        self.is_up = False
        self._dead.update(self._sockets)

    def close(self):
        for each in (self._listener, *self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self, port):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.is_up:
                    near.close()
                    continue
                self._sockets += (ends := [near, socket.create_connection(("127.0.0.1", port))])
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._dead:
                    target.sendall(data)
            if source not in self._dead:
                target.shutdown(socket.SHUT_WR)
