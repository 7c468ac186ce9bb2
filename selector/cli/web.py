"""The command that starts the web app."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from selector.cli import options
from selector.cli.output import show
from selector.errors import SelectorError
from selector.reports.text import plain
lazy from selector.web.server import serve


def web(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="On this machine; 0 takes any free one.")] = 8711,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open the app in a browser.")] = False,
    log: Annotated[Path | None, Option(metavar="FILE", help="The auction's log, if not in Selector's home.")] = None,
    as_json: options.Json = False,
) -> None:
    """Start the web app, on this machine alone."""
    if not find_spec("nicegui"):
        raise SelectorError('The web app needs the `web` extra. In Selector\'s folder, run: pip install ".[web]"')

    def announce(address: str) -> None:
        show([plain(f"Selector is at {address}. Press Ctrl+C to stop it.")], {"url": address}, as_json)
        sys.stdout.flush()

    serve(port, not no_browser, log and log.expanduser().resolve(), announce)


COMMANDS = (web,)
