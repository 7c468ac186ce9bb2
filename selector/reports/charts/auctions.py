"""Charts of an auction: what money buys, where it goes, and who is cheap."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from selector.auction.league import sum_text
from selector.auction.results import Answer, Plan, Simulation, Status, Valued, Values
from selector.cricket.lineup import percent
from selector.reports.charts.canvas import AMBER, FONT_SIZE, GREEN, GREY, INK, PALE, Chart, new_figure
from selector.reports.charts.inline import mark_url
from selector.reports.charts.shapes import bar_chart, shorten

MOST_LABELLED = 5  # of the bargains, and of the best
LABEL_WIDTH, LABEL_HEIGHT = 0.17, 0.055  # about, as shares of the axes


def _money_x_axis(axes: Axes, answer: Answer) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set_major_formatter(lambda money, _: sum_text(round(money), answer.currency))


def cost_against_strength(plan: Plan) -> Chart:
    def draw() -> Figure:
        figure = new_figure(height=210)
        spends, strengths = [p.spend for p in plan.front], [p.strength for p in plan.front]
        axes = figure.add_subplot(xlabel="Spend", ylabel="Strength")
        tips = [
            mark_url(
                f"{sum_text(p.spend, plan.currency)}: strength {p.strength:.1f}, fits {percent(p.fit_chance)}", place
            )
            for place, p in enumerate(plan.front)
        ]
        axes.plot(spends, strengths, color=PALE, lw=1.5, zorder=1)
        axes.scatter(plan.spend, plan.strength, 170, facecolors="none", edgecolors=INK, lw=1.5)
        axes.scatter(spends, strengths, 60, GREEN, urls=tips)
        axes.margins(0.1)
        _money_x_axis(axes, plan)
        return figure

    caption = "The strongest squad for each outlay, in runs a match above a side of stand-ins. The plan is ringed."
    return Chart("Cost against strength", caption, draw)


def spend_by_role(plan: Plan) -> Chart:
    spends = sorted(plan.spend_by_role.items(), key=lambda each: -each[1])
    lines = [(f"{role.capitalize()}s", money, sum_text(money, plan.currency), GREEN) for role, money in spends]
    return Chart("Spend by role", "On the targets, at their expected prices.", lambda: bar_chart(lines))


def value_against_price(values: Values, for_sale: Sequence[Valued]) -> Chart:
    def draw() -> Figure:
        figure, cheap = new_figure(660, 330), {player.lot for player in values.bargains}
        axes = figure.add_subplot(xlabel="Expected price", ylabel="Value, in runs a match")
        for bargains, colour, label in ((False, GREEN + "80", "For sale"), (True, AMBER, "Bargains")):
            players = [player for player in for_sale if (player.lot in cheap) == bargains]
            tips = [
                mark_url(f"{p.row_name}: {p.value:+.1f} for {sum_text(p.expected_price, values.currency)}")
                for p in players
            ]
            prices, runs = [p.expected_price for p in players], [p.value for p in players]
            axes.scatter(prices, runs, 28, colour, lw=0, label=label, urls=tips or None)
        axes.set_xlim(0, 1.2 * max(player.expected_price for player in for_sale))
        axes.autoscale_view(scalex=False)
        labelled_at: list[tuple[float, float]] = []
        dearest = max(for_sale, key=lambda player: player.expected_price)
        for player in (*values.bargains[:MOST_LABELLED], dearest, *for_sale[:MOST_LABELLED]):
            x, y = axes.transLimits.transform(spot := (player.expected_price, player.value))
            if all(abs(x - across) > LABEL_WIDTH or abs(y - up) > LABEL_HEIGHT for across, up in labelled_at):
                axes.annotate(shorten(player.row_name), spot, (5, 2), textcoords="offset points", size=FONT_SIZE - 1.5)
                labelled_at.append((x, y))
        _money_x_axis(axes, values)
        figure.legend(loc="outside upper right", ncols=2)
        return figure

    caption = "Those for sale who are better than a stand-in. Up and to the left is more for the money."
    return Chart("Value against price", caption, draw, wide=True)


def landing_chances(simulation: Simulation) -> Chart:
    lines = [(p.row_name, p.chance, simulation.landed(p), GREEN) for p in simulation.players if p.target]
    caption = "The simulated auctions in which each was bought."
    return Chart("Landing the targets", caption, lambda: bar_chart(lines))


def purses(status: Status) -> Chart:
    lines = [
        (buyer.team, buyer.purse, sum_text(buyer.purse, status.currency), GREEN if buyer.team == status.team else GREY)
        for buyer in sorted(status.teams, key=lambda buyer: -buyer.purse)
    ]
    return Chart("Purses", "What each team has left to spend.", lambda: bar_chart(lines))


def of_plan(plan: Plan) -> dict[str, Chart]:
    charts = {"front": cost_against_strength(plan)} if len(plan.front) > 1 else {}
    return charts | ({"spend": spend_by_role(plan)} if plan.spend else {})


def of_values(values: Values) -> dict[str, Chart]:
    for_sale = [player for player in values.players if not player.team and player.value > 0]
    return {"value": value_against_price(values, for_sale)} if for_sale else {}


def of_simulation(simulation: Simulation) -> dict[str, Chart]:
    return {"chances": landing_chances(simulation)} if any(player.target for player in simulation.players) else {}


def of_status(status: Status) -> dict[str, Chart]:
    return {"purses": purses(status)}
