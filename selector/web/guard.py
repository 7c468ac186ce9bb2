"""Middleware that stops other sites from reading, driving or framing the app, and the app from loading theirs."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = "127.0.0.1"
LARGEST_UPLOAD = 20_000_000  # bytes

# Vue compiles its templates in the browser, and NiceGUI starts it from an inline script.
POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline';"
    " img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


def refusal(scope: Scope, port: int) -> tuple[int, str] | None:
    """The status and the reason, if a request is not from one of the app's own pages or a link to one."""
    headers = Headers(scope=scope)
    host, origin, reads = headers.get("host", ""), headers.get("origin"), scope.get("method") in ("GET", "HEAD")
    # Any other name is a site that has pointed its own name at this machine.
    if host not in (f"{LOOPBACK}:{port}", f"localhost:{port}"):
        return 403, f"Selector answers only at http://{LOOPBACK}:{port}."
    followed_link = reads and headers.get("sec-fetch-dest") == "document"
    from_elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and not followed_link
    # A browser names the origin of every websocket and every POST.
    if from_elsewhere or (origin != f"http://{host}" and (origin or not reads)):
        return 403, "Selector does not take requests from other sites' pages."
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > LARGEST_UPLOAD:
        return 413, f"An upload must give its size, and be at most {LARGEST_UPLOAD // 10**6} MB."
    return None


class Guard:
    """ASGI middleware, for HTTP and websockets alike."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app, self.port = app, port

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        answer = self.app
        if scope["type"] != "lifespan" and (refused := refusal(scope, self.port)):
            answer = PlainTextResponse(refused[1], refused[0]) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, with_headers)
