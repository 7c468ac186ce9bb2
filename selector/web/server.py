"""Starting the app, which listens on this machine only."""

import errno
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from selector.errors import SelectorError
from selector.web import auction, front, player, rankings, squad, uncapped, xi
from selector.web.guard import LOOPBACK, Guard
from selector.web.setup import UPLOADS
from selector.web.tasks import notify_of_internal_error

PAGES: dict[str, Callable[..., Awaitable[None]]] = {
    "/": xi.page,
    "/squad": squad.page,
    "/trade-offs": front.page,
    "/players": rankings.page,
    "/players/{id}": player.page,
    "/uncapped": uncapped.page,
}
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#b3403a"/></svg>'
RECONNECT_TIMEOUT = 120  # seconds for which a page keeps its place without a connection


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is in use, perhaps by another `selector web`" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise SelectorError(
            f"Port {port} {cause}. Choose another with --port, or any free one with --port 0."
        ) from None


def serve(port: int, open_browser: bool, log: Path | None, announce: Callable[[str], None]) -> None:
    """Run the app until it is interrupted. `announce` is called with the address once it takes connections."""
    listener = _listen(port)
    port = listener.getsockname()[1]
    for path, page in {**PAGES, "/auction": auction.AuctionLogs(log).page}.items():
        ui.page(path)(page)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site, title="Selector", favicon=ICON, language="en-GB", tailwind=False, reconnect_timeout=RECONNECT_TIMEOUT
    )
    app.on_exception(notify_of_internal_error)
    app.on_shutdown(UPLOADS.cleanup)
    announce(address := f"http://{LOOPBACK}:{port}")
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    os.environ["OTEL_SDK_DISABLED"] = "true"  # or FastAPI would export traces wherever the environment asked it to
    # Uvicorn shuts down in order and then repeats the signal, which must not wait for a search to finish.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = uvicorn.Config(Guard(site, port), log_level="warning", proxy_headers=False, timeout_graceful_shutdown=2)
    uvicorn.Server(settings).run([listener])
