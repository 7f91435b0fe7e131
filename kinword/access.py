"""Who may use the app: anyone at this machine if it listens on loopback, or else token holders.

The gate stands before every HTTP request and WebSocket, so it covers pages, uploads and downloads.
It also keeps out other sites' pages, which a browser that is let in may have open.
"""

import hashlib
import ipaddress
import os
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qs

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.io.files import written_aside

_HEALTH_PATH = "/_stcore/health"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_FORM_BYTES = 4096
_COOKIE_SECONDS = 90 * 24 * 3600
_NO_FRAMING = {"content-security-policy": "frame-ancestors 'self'", "x-frame-options": "SAMEORIGIN"}
_OTHER_SITE = (
    "Kinword answers only its own pages. "
    "A proxy must keep the Host header, or give it in X-Forwarded-Host."
)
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
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        connection, send = HTTPConnection(scope), _unframeable(send)
        is_own = _is_from_own_page(connection)
        if is_own and (scope["path"] == _HEALTH_PATH or self.access.admits(connection)):
            # Given an origin that is not the Host, Streamlit asks an outside service for this
            # machine's address to compare it with.
            del MutableHeaders(scope=scope)["origin"]
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        elif not is_own:
            await PlainTextResponse(_OTHER_SITE, status_code=403)(scope, receive, send)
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


def _is_from_own_page(connection: HTTPConnection) -> bool:
    """Whether the origin, port included, is the address that the browser asked for.

    A page cannot forge X-Forwarded-Host: the browser would first ask leave, and be refused here.
    """
    headers = connection.headers
    if "origin" not in headers or headers.get("sec-fetch-site") == "same-origin":
        return True
    hosts = headers.get("host"), headers.get("x-forwarded-host", "").split(",")[0].strip()
    origin = headers["origin"].partition("://")[2]
    return bool(origin) and origin in hosts


def _unframeable(send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _NO_FRAMING.items():
                headers.append(name, value)
        await send(message)

    return send_with_headers


def _form(message: str) -> Response:
    return HTMLResponse(_SIGN_IN_PAGE.format(message=message), status_code=401)


def _same(given: str, expected: str) -> bool:
    return secrets.compare_digest(given.encode(), expected.encode())
