"""A stand-in for Eurostat's API on the loopback interface."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


def prices(*values):
    """Finland's annual inflation from January 2026, as the API gives it."""
    codes = {"unit": ["RCH_A"], "coicop18": ["TOTAL"], "geo": ["FI"]}
    codes["time"] = [f"2026-{month:02}" for month in range(1, len(values) + 1)]
    return {
        "label": "HICP - monthly data",
        "source": "ESTAT",
        "extension": {"id": "PRC_HICP_MINR"},
        "id": list(codes),
        "size": [len(index) for index in codes.values()],
        "dimension": {name: {"category": {"index": index}} for name, index in codes.items()},
        "value": dict(enumerate(values)),
    }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.paths.append(self.path)
        status, body = self.server.first.pop(0) if self.server.first else self.server.answer
        self.send_response(status)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@contextmanager
def mock_eurostat(monkeypatch):
    """Set `.answer` to a status and a body, and `.first` to any that come before it.

    `.paths` holds what was asked for.
    """
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.paths, server.first = [], []
        monkeypatch.setenv("KINWORD_EUROSTAT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
