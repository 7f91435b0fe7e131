"""A reverse proxy on the loopback interface, for HTTP and WebSockets."""

import re
import select
import socket
import threading
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class _Handler(BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.upstream) as app:
            head = b""
            while b"\r\n\r\n" not in head:
                if not (data := self.request.recv(65536)):
                    return
                head += data
            app.sendall(self._forwarded(head))
            other = {app: self.request, self.request: app}
            while True:
                for side in select.select(list(other), [], [])[0]:
                    if not (data := side.recv(65536)):
                        return
                    other[side].sendall(data)

    def _forwarded(self, head):
        """One request a connection, so that only the first needs new headers."""
        host = rb"Host: \1"
        if self.server.rewrites_host:
            host = rb"Host: %s:%d\r\nX-Forwarded-Host: \1" % self.server.upstream
        head = re.sub(rb"Host: (\S+)", host + rb"\r\nX-Forwarded-For: 127.0.0.1", head, count=1)
        return head.replace(b"Connection: keep-alive", b"Connection: close", 1)


@contextmanager
def proxy_to(port, *, rewrites_host):
    """Gives the proxy's address."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Handler) as server:
        server.upstream, server.rewrites_host = (b"127.0.0.1", port), rewrites_host
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
