"""What every chart shares: its colours and font, and rendering as a figure or as SVG."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import fill
from typing import Any

from matplotlib import rc_context
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from selector.reports.charts.inline import inlined
from selector.reports.text import as_typed

INK, GREY, GRID, PAPER = "#1c2b33", "#66757f", "#dde3e1", "#f1f4f1"
GREEN, AMBER, BLUE, PALE = "#17694f", "#c2701c", "#3f7cac", "#9cc5b5"
WIDTH, FONT_SIZE = 400, 10.5  # points
SERIES = (GREEN, AMBER, BLUE, "#8a5a9e", GREY, "#b3403a", INK)
STYLE: Any = {
    "text.parse_math": False,  # a name may hold a dollar sign
    "text.color": INK,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "font.family": "DejaVu Sans",
    "font.size": FONT_SIZE,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GRID,
    "axes.labelcolor": GREY,
    "axes.titlesize": FONT_SIZE,
    "axes.prop_cycle": cycler(color=SERIES),
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    **{f"{axis}tick.{key}": value for axis in "xy" for key, value in (("labelcolor", GREY), ("major.size", 0))},
}

_drawing = threading.RLock()  # Matplotlib's settings and fonts are shared by all threads


@contextmanager
def styled(salt: str | None = None) -> Iterator[None]:
    """Hold the drawing lock and apply the style. A `salt` makes the ids in an SVG the same on every run."""
    with _drawing, rc_context(STYLE | {"svg.hashsalt": salt}):
        yield


class Canvas(Figure):
    """A figure that shows in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        with styled():
            self.savefig(image := io.BytesIO(), format="png", dpi=110, bbox_inches="tight")
        return image.getvalue()


@dataclass(frozen=True)
class Chart:
    """A title, a caption and a function that draws the figure, which is called only when it is needed."""

    title: str
    caption: str
    draw: Callable[[], Figure]
    wide: bool = False  # whether it needs the whole width of a page

    def figure(self) -> Figure:
        """The figure, with its title above it and its caption below."""
        with styled():
            figure = self.draw()
            figure.text(0.01, 1.02, as_typed(self.title), size=FONT_SIZE + 2, weight="bold", va="bottom")
            caption = fill(as_typed(self.caption), round(13 * figure.get_figwidth()))
            figure.text(0.01, -0.02, caption, size=FONT_SIZE - 1, color=GREY, va="top")
        return figure

    def svg(self, *, still: bool = False) -> str:
        """The chart as SVG to put inside a page. A `still` has nothing to click, and is the same text every time."""
        with styled(self.title if still else None), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")  # browsers do
            FigureCanvasSVG(self.draw()).print_svg(buffer := io.StringIO())  # type: ignore[no-untyped-call]
        return inlined(buffer.getvalue(), f"{self.title}. {self.caption}", clickable=not still)

    def _repr_html_(self) -> str:
        return self.svg(still=True)


def new_figure(width: float = WIDTH, height: float = 270) -> Figure:
    """An empty figure for ordinary axes, with automatic layout. Its size is in points."""
    return Canvas(figsize=(width / 72, height / 72), layout="constrained")
