"""Who may use the app: anyone at this machine if it listens on loopback, or else token holders.

The gate stands before every HTTP request and WebSocket, so it covers pages, uploads and downloads.
"""

import hashlib
import ipaddress
import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from core.io.files import written_aside

_HEALTH_PATH = "/_stcore/health"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_FORM_BYTES = 4096
_COOKIE_SECONDS = 90 * 24 * 3600
_SIGN_IN_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Kinword</title>
<body style="font-family: sans-serif; max-width: 28rem; margin: 15vh auto; padding: 1rem">
<h1>Kinword</h1><p>{message}</p>
<form method="post"><label>Access token <input name="token" type="password" autofocus></label>
<button>Open</button></form></body></html>"""


@dataclass(frozen=True, slots=True)
class Access:
    token: str
    open_to_this_machine: bool

    @classmethod
    def for_address(cls, address: str, home: Path) -> "Access":
        """KINWORD_TOKEN, if set, is asked for on any address. Else the token is kept in `home`."""
        if chosen := os.environ.get("KINWORD_TOKEN"):
            return cls(chosen, open_to_this_machine=False)
        path = home / "access-token"
        if not path.exists() or not path.read_text(encoding="utf-8").strip():
            with written_aside(path) as draft:
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(24), encoding="utf-8")
        return cls(path.read_text(encoding="utf-8").strip(), is_loopback(address))

    @property
    def cookie_name(self) -> str:
        """Browsers share cookies between ports, so each installation has a name of its own."""
        return "kinword_" + hashlib.sha256(b"name" + self.token.encode()).hexdigest()[:8]

    @property
    def cookie_value(self) -> str:
        return hashlib.sha256(b"value" + self.token.encode()).hexdigest()

    def admits(self, connection: HTTPConnection) -> bool:
        # A foreign Host header on loopback is a proxy's visitor or a DNS-rebinding web page.
        local = is_loopback(connection.url.hostname or "") and not any(
            header in connection.headers for header in _PROXY_HEADERS
        )
        if self.open_to_this_machine and local:
            return True
        return _same(connection.cookies.get(self.cookie_name, ""), self.cookie_value)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class AccessGate:
    """ASGI middleware that answers with a sign-in form until the browser has given the token."""

    def __init__(self, app: ASGIApp, *, access: Callable[[], Access]) -> None:
        self.app = app
        self.access = access()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (
            scope["type"] == "lifespan"
            or scope["path"] == _HEALTH_PATH
            or self.access.admits(HTTPConnection(scope))
        ):
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            response = await self._sign_in(Request(scope, receive))
            await response(scope, receive, send)

    async def _sign_in(self, request: Request) -> Response:
        if request.method != "POST":
            return _form("Enter the access token that Kinword printed when it started.")
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > _FORM_BYTES:
                break
        given = parse_qs(body.decode("latin-1")).get("token", [""])[0].strip()
        if not _same(given, self.access.token):
            return _form("That is not the access token. Ask whoever started Kinword for it.")
        # Only the query is given, so the browser stays on the page that it asked for.
        response = RedirectResponse(f"?{request.url.query}", status_code=303)
        response.set_cookie(
            self.access.cookie_name,
            self.access.cookie_value,
            max_age=_COOKIE_SECONDS,
            httponly=True,
            secure=request.url.scheme == "https",
        )
        return response


def _form(message: str) -> Response:
    return HTMLResponse(_SIGN_IN_PAGE.format(message=message), status_code=401)


def _same(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(), expected.encode())
