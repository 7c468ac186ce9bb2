"""`--out` and `--overwrite`, for every command that shows a result."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from selector.api.inputs import check_not_an_input
from selector.cli.options import Overwrite, as_flag
from selector.cli.output import errors, recording
from selector.cli.signatures import parameters_of, with_signature
from selector.errors import SelectorError
from selector.reports.files import check_destination, contents, write
from selector.reports.text import plain

Out = Annotated[Path | None, Option(metavar="FILE", help="Also save the result: .html to print, .xlsx or .csv.")]
OUTPUTS = ("out", "plot", "model")  # the options that name a file to write
ADDED = (
    inspect.Parameter("out", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Out),
    inspect.Parameter("overwrite", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Overwrite),
)


def _check_outputs(arguments: dict[str, Any]) -> None:
    """No file that the command writes may be one that it reads, or another that it writes."""
    for option in OUTPUTS:
        if output := arguments.get(option):
            check_not_an_input(output, [value for name, value in arguments.items() if name != option])


def saving(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--out` and `--overwrite` to a command.

    One that has its own `--out`, to write a file to pass back, keeps it for every kind of file but .html.
    """
    parameters = {each.name: each for each in parameters_of(command)}

    def run(**arguments: Any) -> None:
        _check_outputs(arguments)
        out, overwrite = arguments.pop("out"), arguments.pop("overwrite")
        saves_report = out and ("out" not in parameters or out.suffix.lower() == ".html")
        if saves_report:
            check_destination(out, overwrite)
        if (plot := arguments.get("plot")) and plot.expanduser().exists() and not overwrite:
            raise SelectorError(f"{plot} exists. Choose another name, or use --overwrite.")
        passed = {"out": None if saves_report else out, "overwrite": overwrite}
        with recording() as shown:
            try:
                command(**arguments, **{name: each for name, each in passed.items() if name in parameters})
            finally:  # even if whatever reads the output has stopped, as `head` does
                if saves_report and shown:
                    write(out, contents(shown[-1].result, out.suffix, shown[-1].parts, as_flag), overwrite)
                    errors.print(plain(f"Saved {out}"), soft_wrap=True)

    return with_signature(
        run, command, [*parameters.values(), *(each for each in ADDED if each.name not in parameters)]
    )
