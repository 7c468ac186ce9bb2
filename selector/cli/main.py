"""The `selector` command."""

import atexit
import gc
import io
import os
import sys

# Set before NumPy loads. The matrices here are thin, so a pool of threads would only add to the start-up time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from typer import Typer

from selector.advice import Message
from selector.cli import auction, forecasting, picking, records, scouting, web
from selector.cli.options import as_flag
from selector.cli.output import errors
from selector.cli.saving import saving
from selector.errors import NoLegalTeamError, SelectorError
from selector.reports.text import plain

BAD_INPUT, NO_LEGAL_TEAM = 2, 3

app = Typer(
    help="Pick a cricket side from ball-by-ball data.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for module in (picking, scouting, records, forecasting):
    for command in module.COMMANDS:
        app.command()(saving(command))
auctions = Typer(
    help="Value players, plan a squad, and follow a live auction.", no_args_is_help=True, rich_markup_mode=None
)
for command in auction.COMMANDS:
    auctions.command()(saving(command))
app.add_typer(auctions, name="auction")
for command in web.COMMANDS:
    app.command()(command)


def main() -> None:
    # Importing numba makes many objects and no garbage, so frequent collections would be wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # and so would the last, which is a fifth of a short command's time
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its code page, which lacks ₹ and the letters of many names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="selector")
    except (SelectorError, OSError) as error:
        errors.print(plain(Message(error).worded(as_flag)), soft_wrap=True)
        sys.exit(NO_LEGAL_TEAM if isinstance(error, NoLegalTeamError) else BAD_INPUT)
