"""`--out` and `--overwrite`, for every command that shows a result."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from selector.api.inputs import check_not_an_input
from selector.cli.options import Overwrite, as_flag
from selector.cli.output import errors, recording
from selector.cli.signatures import declared, parameters_of
from selector.errors import SelectorError
from selector.reports.files import check_destination, contents, write
from selector.reports.text import plain

Out = Annotated[Path | None, Option(metavar="FILE", help="Also save the result: .html to print, .xlsx or .csv.")]
OUTPUTS = ("out", "plot", "model")  # the options that name a file to write
ADDED = (
    inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Out),
    inspect.Parameter("overwrite", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Overwrite),
)


def _check_outputs(given: dict[str, Any]) -> None:
    """No file that the command writes may be one that it reads, or another that it writes."""
    for option in OUTPUTS:
        if output := given.get(option):
            check_not_an_input(output, [value for name, value in given.items() if name != option])


def saving(command: Callable[..., None]) -> Callable[..., None]:
    """A command with an `out` of its own, which writes a file to pass back, keeps it for all but a page."""
    own = {each.name: each for each in parameters_of(command)}

    def run(**given: Any) -> None:
        _check_outputs(given)
        out, overwrite = given.pop("out"), given.pop("overwrite")
        ours = out and ("out" not in own or out.suffix.lower() == ".html")
        if ours:
            check_destination(out, overwrite)
        if (plot := given.get("plot")) and plot.expanduser().exists() and not overwrite:
            raise SelectorError(f"{plot} exists. Choose another name, or use --overwrite.")
        passed = {"out": None if ours else out, "overwrite": overwrite}
        with recording() as shown:
            try:
                command(**given, **{name: each for name, each in passed.items() if name in own})
            finally:  # even if whatever reads the output has stopped, as `head` does
                if ours and shown:
                    write(out, contents(shown[-1].result, out.suffix, shown[-1].parts, as_flag), overwrite)
                    errors.print(plain(f"Saved {out}"), soft_wrap=True)

    return declared(run, command, [*own.values(), *(each for each in ADDED if each.name not in own)])
