"""What every request must pass before anything else looks at it: its Host, its Origin, its size and the key."""

import hashlib
import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from advisor.base.faces import ON_PAGE
from advisor.cards.proof import MAX_PASTE
from advisor.web.address import Address
from advisor.web.files import MAX_UPLOAD

MAX_BODY = 32 << 10  # bytes; the arrangement of the largest map takes an eighth of this
_LARGER = {"/api/catalog/[^/]+/text": MAX_PASTE, "/api/incoming": MAX_UPLOAD}
_DEVICE = "advisor-device"
_KEPT = 365 * 24 * 3600  # seconds that a browser keeps the cookies
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


class Guard:
    """The link holds the key, and a browser that has opened it keeps the key in a cookie.

    Each browser also gets a random name, by which it holds a seat. A handler finds it as ``request.state.device``.
    """

    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._key, self._address = app, address.key, address
        self._cookie = f"advisor-key-{_digest(self._key)[:8]}"  # cookies ignore the port, and servers may share a host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if refusal := self._refusal(request):
            status, reason = refusal
            await PlainTextResponse(reason, status, _HEADERS | {"connection": "close"})(scope, receive, send)
            return
        cookies = {self._cookie: self._key, _DEVICE: request.cookies.get(_DEVICE) or secrets.token_urlsafe(16)}
        request.state.device = _digest(cookies[_DEVICE])
        added = Response(headers=_HEADERS)
        for name, value in cookies.items():
            if request.cookies.get(name) != value:
                added.set_cookie(name, value, _KEPT, httponly=True)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).raw.extend(
                    each for each in added.raw_headers if each[0] != b"content-length"
                )
            await send(message)

        ON_PAGE.set(True)
        await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> tuple[int, str] | None:
        headers = request.headers
        host = headers.get("host", "").lower()
        if host not in self._address.hosts:
            return 403, "The advisor does not answer under this name. Open the link that `advisor serve` printed."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return 403, "The advisor takes no requests from other sites."
        given = request.query_params.get("key", request.cookies.get(self._cookie, ""))
        if not secrets.compare_digest(_digest(given), _digest(self._key)):
            return 403, "This page needs its key. Scan the QR code, which the first device shows under Add a device."
        length = headers.get("content-length", "0")
        if "transfer-encoding" in headers or not length.isdecimal():
            return 411, "A request must state its length."
        most = next((most for path, most in _LARGER.items() if re.fullmatch(path, request.scope["path"])), MAX_BODY)
        if len(length) > 9 or int(length) > most:
            return 413, f"A request has at most {most >> 10} KB."
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
