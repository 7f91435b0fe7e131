"""A file server on the loopback interface that can refuse, corrupt, break off and hang."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, unquote(urlsplit(self.path).path)
        server.paths.append(path)
        data = next((data for name, data in server.files.items() if path.endswith(name)), None)
        if server.fault == "silent":
            server.released.wait()
        elif server.fault == "refuse" or data is None:
            self.send_error(503 if server.fault == "refuse" else 404)
        else:
            with suppress(ConnectionError):
                self._send(data)

    do_HEAD = do_GET

    def _send(self, data):
        fault, half = self.server.fault, len(data) // 2
        self.send_response(200)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("ETag", f'"{hashlib.sha256(data).hexdigest()}"')
        self.end_headers()
        if self.command == "HEAD":
            return
        self.wfile.write(data[:half])
        if fault == "hang":
            self.server.released.wait()
        if fault != "cut":
            self.wfile.write(bytes(len(data) - half) if fault == "corrupt" else data[half:])

    def log_message(self, *_):
        pass


@contextmanager
def file_server(files=()):
    """Serves `.files`, which maps the end of a path to bytes, at `.url`. `.paths` were asked for.

    `.fault` may be "refuse" (503), "corrupt" (other bytes of the same length), "cut" (half the
    body), "hang" (half the body until `.released` is set) or "silent" (no answer at all).
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.files, server.paths, server.fault = dict(files), [], None
        server.url, server.released = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
