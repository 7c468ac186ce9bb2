"""Charts of fronts, squads and what-ifs."""

from itertools import combinations

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from selector.cricket.groups import is_money
from selector.cricket.money import money_text
from selector.cricket.player import Role
from selector.reports.charts import lineups
from selector.reports.charts.canvas import AMBER, FONT_SIZE, GREEN, GREY, INK, PALE, WIDTH, Chart, new_figure
from selector.reports.charts.inline import mark_url
from selector.reports.charts.shapes import boxes, label_width, legend, row_axes, shorten, x_ticks
from selector.reports.choices import figure_text
from selector.reports.text import signed
lazy from selector.planning.fronts import Front, Point
lazy from selector.planning.squads import Member, Squad
lazy from selector.planning.whatifs import Study

MOST_SCENARIOS = 20
ROLE_PLACEHOLDER = "\N{EM SPACE}" * 8  # keeps room for a role's name, in bold
DEPTH_ORDER = (Role.BATTER, Role.KEEPER, Role.ALL_ROUNDER, Role.BOWLER)


def _tip(label: str, point: Point) -> str:
    figures = (f"{name} {figure_text(name, figure, point)}" for name, figure in point.objectives.items())
    return f"{label}: {', '.join(figures)}"


def front_chart(front: Front, chosen: int | None = None) -> Chart:
    """A scatter plot of each pair of objectives, with the `chosen` point ringed. `data-point` is a point's index."""
    pairs, points = list(combinations(front.maximised, 2)), front.front

    def draw() -> Figure:
        columns = min(len(pairs), 3)
        lines = -(-len(pairs) // columns)
        figure = new_figure(660, 300) if columns == 1 else new_figure(760, 240 * lines + 20)
        tags = [mark_url(_tip(f"Side {place + 1}", point), place) for place, point in enumerate(points)]
        for place, names in enumerate(pairs, start=1):
            axes = figure.add_subplot(lines, columns, place)
            across, up = ([point.objectives[name] for point in points] for name in names)
            if len(pairs) == 1:
                axes.plot(across, up, color=PALE, lw=1, zorder=1)
            for at, colour, label in ((front.knee, INK, "The knee"), (chosen, AMBER, "The side shown")):
                if at is not None:
                    size = 150 if colour == INK else 260
                    axes.scatter(across[at], up[at], size, facecolors="none", edgecolors=colour, lw=1.5, label=label)
            if mine := front.mine:
                x, y = (mine.point.objectives[name] for name in names)
                axes.scatter(
                    x, y, 110, AMBER, marker="D", label="Your side", urls=[mark_url(_tip("Your side", mine.point))]
                )
            axes.scatter(across, up, 60 if len(points) < 60 else 30, GREEN, edgecolors="white", lw=0.6, urls=tags)
            for axis, name in zip((axes.xaxis, axes.yaxis), names, strict=True):
                axis.set_label_text(f"{shorten(name)} ({'more' if front.maximised[name] else 'less'} is better)")
                axis.set_major_locator(MaxNLocator(7 if columns == 1 else 5, steps=[1, 2, 5, 10]))
                if is_money(name):
                    axis.set_major_formatter(lambda money, _: money_text(money))
                elif points[0].objectives[name] == points[0].win_probability:
                    axis.set_major_formatter(PercentFormatter(1))
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper right", ncols=3, markerscale=0.7)
        return figure

    caption = f"Each point is a side for {front.match.team}. None of them is better than another all round."
    return Chart("The trade-offs", caption, draw, wide=True)


def depth_chart(squad: Squad) -> Chart:
    def draw() -> Figure:
        lines: list[Role | Member] = []
        for role in DEPTH_ORDER:
            if members := [member for member in squad.players if member.role is role]:
                lines += [role, *sorted(members, key=lambda member: -member.plays)]
        covers = {cover.id or cover.name: cover for cover in squad.cover}
        stand_ins = {who: f"{signed(-c.cost)} {', '.join(c.comes_in)}" for who, c in covers.items()}
        labels = [ROLE_PLACEHOLDER if isinstance(line, Role) else line.name for line in lines]
        axes = row_axes(
            labels, 0, 1, pitch=16, right=min(label_width("Cost of cover, and who", *stand_ins.values()), 0.38 * WIDTH)
        )
        axes.text(1.04, 0, "Cost of cover, and who", va="center", size=FONT_SIZE - 1, color=GREY)
        for row, line in enumerate(lines):
            if isinstance(line, Role):
                axes.text(-0.02, row, f"{line.capitalize()}s", ha="right", va="center", weight="bold")
                continue
            tip = f"{line.name} plays {line.plays:.0%} of matches"
            boxes(axes, [(0, line.plays, row + 0.34, row - 0.34)], GREEN if line.starts else AMBER, [tip])
            if cover := covers.get(who := line.id or line.name):
                weight = "bold" if cover == squad.thinnest else "normal"
                axes.text(1.04, row, shorten(stand_ins[who]), va="center", size=FONT_SIZE - 1, weight=weight)
        x_ticks(axes, [0, 0.5, 1], "{:.0%}".format)
        legend(axes, [("Starts", GREEN), ("Reserve", AMBER)])
        return axes.figure.figure

    unit = "value" if squad.lineup.runs_for is None else "runs a match"
    caption = f"The share of matches that each would play. The cost of cover is in {unit}; the thinnest is in bold."
    return Chart("The depth chart", caption, draw)


def scenario_changes(study: Study) -> Chart:
    largest = sorted(study.scenarios, key=lambda each: -abs(each.change))[:MOST_SCENARIOS]
    shown = sorted(largest, key=lambda each: -each.change)

    def draw() -> Figure:
        spans = [(each.change - (each.change_doubt or 0), each.change + (each.change_doubt or 0)) for each in shown]
        low, high = min(0, *(span[0] for span in spans)), max(0, *(span[1] for span in spans))
        gap = 0.05 * (high - low) or 1
        axes = row_axes([each.name for each in shown], low - gap, high + gap, top=4)
        boxes(
            axes,
            [(0, each.change, row + 0.3, row - 0.3) for row, each in enumerate(shown)],
            [GREEN if each.change > 0 else AMBER for each in shown],
            [f"{each.name}: {signed(each.change)}" for each in shown],
        )
        axes.hlines(range(len(shown)), [span[0] for span in spans], [span[1] for span in spans], colors=INK, lw=1)
        x_ticks(axes)
        return axes.figure.figure

    unit = "Value" if study.best.runs_for is None else "Runs a match, with one standard deviation,"
    some = f" These are the {len(shown)} largest changes." if len(shown) < len(study.scenarios) else ""
    return Chart("What each scenario changes", f"{unit} against the best side.{some}", draw)


def of_front(front: Front) -> dict[str, Chart]:
    return {"front": front_chart(front)}


def of_squad(squad: Squad) -> dict[str, Chart]:
    plan = {name: chart for name, chart in lineups.of_lineup(squad.lineup).items() if name == "bowling"}
    return {"depth": depth_chart(squad), **plan}


def of_study(study: Study) -> dict[str, Chart]:
    return {"changes": scenario_changes(study)} if study.scenarios else {}
