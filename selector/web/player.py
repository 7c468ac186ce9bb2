"""A player's page: his form, his phases, his next innings, and who is like him."""

from typing import Any

import selector
from selector.cricket.wording import data_span
from selector.reports.catalogue import report
from selector.reports.form import biography, role_text
from selector.reports.text import Table, fixed, gender_and_format, signed
from selector.web.elements import box, card, grid, player_link, show_parts, text, tile
from selector.web.layout import start_page
from selector.web.results import Charts, downloads
from selector.web.tasks import TaskRunner
lazy from selector import PlayerForecast, PlayerForm
lazy from selector.cricket.scouting import Alike

TABLES = {"Years": "Year by year", "Latest matches": "Latest matches"}


def _heading(form: PlayerForm, forecast: PlayerForecast) -> None:
    with box("title"):
        with box():
            text(form.name, tag="h1")
            text(f"{role_text(form).capitalize()}. {biography(form, form.has_bowled)}", "subtitle", "p")
            cricket, span = gender_and_format(form.gender, form.format), data_span(form.data_to, form.as_of)
            text(f"{cricket}, rated by {form.rating} for {form.yardstick}. {span}", "subtitle", "p")
        downloads(form)
    next_innings = forecast.forecasts[0]
    with box("scoreboard"):
        tile("Runs a match", signed(form.value), f"above a stand-in, ±{form.value_doubt:.1f}", "lead")
        tile("Next innings", f"{next_innings.expected_runs:.0f}", f"runs, if batting at {forecast.position}")
        if next_innings.expected_wickets is not None:
            tile("Next spell", f"{next_innings.expected_wickets:.1f}", "wickets, if bowling")
        tile("Matches", sum(year.matches for year in form.years), f"in {form.format.name} cricket on record")


def _similar(alike: Alike, scope: dict[str, str]) -> None:
    with card("Similar players", f"Among {alike.among}, by role first and results second."):
        with grid(["Player", "Kind", ">Similarity"]):
            for player in alike.players:
                with box(tag="tr"):
                    with box("who", "td"):
                        player_link(player.name, player.id, **scope)
                        text(player.country, "tags", "span")
                    text(player.kind, tag="td")
                    text(fixed(player.similarity, 2), "number", "td")
        downloads(alike)


async def page(id: str, competition: str = "", format: str = "", gender: str = "", rating: str = "") -> None:
    main, menu = await start_page("Players")
    if not menu:
        return
    scope: dict[str, Any] = {
        "competition": competition,
        "format": format,
        "gender": gender,
        "rating": rating or menu.ratings[0],
    }
    with main:
        runner = TaskRunner()
        results = await runner.run(
            "Reading his record", lambda: (selector.form(id, **scope), selector.forecast(id, **scope))
        )
        if not results:
            return
        form, forecast = results
        with box("result", "main"):
            _heading(form, forecast)
            Charts("charts abreast").show_result(form)
            Charts("charts abreast").show_result(forecast)
            with box("split"):
                with box("stack"):
                    for part in report(form):
                        if isinstance(part, Table) and part.title in TABLES:
                            with card(TABLES[part.title]):
                                show_parts([part])
                with box("stack") as beside:
                    searching = TaskRunner()
            for note in dict.fromkeys((*form.notes, *forecast.notes)):
                text(note, "caption", "p")
    alike = await searching.run(
        "Finding similar players", lambda: selector.similar(id, format=form.format, gender=form.gender)
    )
    if alike:
        with beside:
            _similar(alike, scope)
