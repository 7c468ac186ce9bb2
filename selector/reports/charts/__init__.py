"""Charts of results. Each is drawn by one function, for the app, the report and the notebook alike."""

from pathlib import Path

from matplotlib.figure import Figure

from selector.checking import public
from selector.errors import SelectorError
from selector.history.files import saving
from selector.reports.catalogue import charts, kind_of
from selector.reports.charts.canvas import styled
from selector.reports.text import check_chart_name


@public
def plot(result: object, path: str | Path | None = None, *, chart: str | None = None) -> Figure:
    """A result's chart, as a Matplotlib figure.

    Args:
        result: That of any function with a chart, such as `front`.
        path: A .png, .svg or .pdf file to save it in.
        chart: Its name. By default, the result's first.
    """
    target, available = check_chart_name(path) if path else None, charts(result)
    if not available:
        kind = kind_of(result)
        raise SelectorError(
            "This result has no chart.", *((" ", kind.no_chart_advice) if kind and kind.no_chart_advice else ())
        )
    if chart and chart not in available:
        raise SelectorError(f"This result has no chart '{chart}'. Its charts are: {', '.join(available)}.")
    figure = available[chart or next(iter(available))].figure()
    if target:
        with styled(), saving(target, overwrite=True) as draft:
            figure.savefig(draft, dpi=150, bbox_inches="tight")
    return figure
