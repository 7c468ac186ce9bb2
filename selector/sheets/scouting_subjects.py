"""The players to be scouted, from a name, sheets, a pool or typed figures, each with a dossier of his figures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.cricket.arguments import Day, Source, format_of
from selector.cricket.arrays import Floats
from selector.cricket.formats import SIDE, Format
from selector.cricket.listing import CLUB, TOTALS, Figures
from selector.cricket.player import Basis, Player, Pool, Role, Style
from selector.cricket.score import balls_in
from selector.cricket.wording import abridged_list
from selector.errors import SelectorError, advising
from selector.history import catalogue
from selector.history.roles import newcomer, player_of
from selector.identity.lookup import find_player
from selector.ratings.loading import load_model, models_for
from selector.ratings.model import Model
from selector.ratings.periods import model_with
from selector.ratings.scouting import typed
from selector.ratings.scouting.dossiers import Dossiers, recorded_dossiers
from selector.ratings.scouting.likeness import Likeness
from selector.ratings.scouting.peers import Peers, peers_of
from selector.sheets.estimates import weights_note
from selector.sheets.pools import pool, sheets_in
from selector.sheets.rows import Row
from selector.sheets.totals import RATIOS, figures_of

WORDS = ("name", "level", "role", "style", "keeper")
NUMBERS = (*TOTALS, "not_outs", "overs", *(rate for _, rate, _, _ in RATIOS))
FEW_MATCHES = 3


@dataclass(frozen=True)
class Subjects:
    """The players being scouted, those with a record first. Each list and array has a row for each."""

    model: Model
    format: Format
    players: list[Player]
    rows: list[int | None]  # in the directory; None for one with no record
    known: Dossiers
    weights: Floats  # of the level at which each one's figures were made
    notes: tuple[str, ...]

    @property
    def peers(self) -> Peers:
        return peers_of(self.model, self.format)

    def only(self, player: Player) -> Subjects:
        at = self.players.index(player)
        return replace(
            self, players=[player], rows=[self.rows[at]], known=self.known.take([at]), weights=self.weights[[at]]
        )

    @cached_property
    def likes(self) -> list[Likeness]:
        return Likeness.each(self.known, self.peers, self.rows)


def subjects_of(
    model: Model, format: Format, players: Sequence[Player], level_weight: float | None, is_club: bool = False
) -> Subjects:
    """Gathers the players' dossiers. With `is_club`, they are a club's players and are judged by its own standard."""
    typed.check_weight(level_weight)
    with_record = [player for player in players if player.basis is Basis.RECORD]
    with_figures = list(filter(typed.needs_estimate, players))
    if not (with_record or with_figures):
        raise SelectorError("There is no record and no figures to go on. Give runs and innings, or overs and wickets.")
    rows = [row for player in with_record if (row := model.directory.people.row(player.id)) is not None]
    dossiers, notes = recorded_dossiers(model, format).take(rows), []
    weights = np.exp(dossiers.per("standard", "matches", prior=1e-9))
    if with_figures:
        sheet = typed.read(with_figures, peers_of(model, format).levels, format, level_weight, is_club)
        dossiers = dossiers.followed_by(typed.with_guessed_positions(sheet.known) if is_club else sheet.known)
        weights = np.append(weights, sheet.weights)
        notes += [] if is_club else [weights_note(with_figures, sheet.weights, level_weight)]
    scouted = with_record + with_figures
    if thin := [player.name for player, count in zip(scouted, dossiers["matches"], strict=True) if count < FEW_MATCHES]:
        notes.append(f"With so few recent matches, little can be said of: {abridged_list(thin)}.")
    if blank := [p.name for p in players if p.basis is not Basis.RECORD and not typed.needs_estimate(p)]:
        notes.append(f"With no record and no figures, these are left out: {abridged_list(blank)}.")
    return Subjects(model, format, scouted, [*rows, *[None] * len(with_figures)], dossiers, weights, tuple(notes))


def _number(key: str, value: Any) -> float:
    try:
        number = float(balls_in(value) if key == "overs" else value)
    except TypeError, ValueError:
        number = math.nan
    least, most = (1, SIDE) if key == "position" else (0, typed.MOST)
    if not least <= number <= most:
        raise SelectorError(f"'{key}' should be a number from {least} to {most:,}, not '{str(value)[:40]}'.")
    return number


def typed_player(figures: Figures | Mapping[str, Any], format: Format, level: str | None) -> Player:
    """A player with no record, from figures given in Python. None or an empty text counts as not given."""
    entries = vars(figures) if isinstance(figures, Figures) else figures
    stated = {key: value for key, value in entries.items() if value not in (None, "")}
    if unknown := [key for key in stated if key not in (*WORDS, *NUMBERS)]:
        raise SelectorError(f"There is no figure '{str(unknown[0])[:40]}'. Use: {', '.join((*WORDS, *NUMBERS))}.")
    name = str(stated.get("name", "The player"))
    numbers = {key: _number(key, stated[key]) for key in NUMBERS if key in stated}
    for part, whole in (("not_outs", "innings"), ("dismissals", "innings"), ("innings", "matches")):
        if numbers.get(part, 0) > numbers.get(whole, math.inf):
            raise SelectorError(f"{name} cannot have more {part.replace('_', ' ')} than {whole}.")
    if 4 * numbers.get("fours", 0) + 6 * numbers.get("sixes", 0) > numbers.get("runs", math.inf):
        raise SelectorError(f"{name}'s fours and sixes come to more than the runs.")
    player = newcomer(name, Role.parse(str(stated.get("role", Role.BATTER))), format)
    return replace(
        player,
        role_stated="role" in stated,
        keeper=player.keeper or stated.get("keeper") is True,
        style=Style.parse(str(stated["style"])) if "style" in stated else None,
        figures=figures_of(Row("", {"name": name, **numbers}), (level or str(stated.get("level", ""))).strip().lower()),
    )


def subjects(
    source: Source | Pool | Figures | Mapping[str, Any],
    competition: str,
    format: str | None,
    gender: str | None,
    as_of: Day,
    weight: float | None,
    **sheets: Any,
) -> Subjects:
    """The players whom `source` means.

    `sheets` holds the keywords of `pool` that describe sheets. A competition settles the gender and the format.
    """
    stated_format, is_club = format_of(format), catalogue.competition(competition).key == CLUB
    if competition and not is_club and not isinstance(source, Pool):
        model, _, stated_format = model_with(competition, stated_format, gender, as_of)
        gender = model.gender
    if not isinstance(source, Pool | Figures | Mapping) and sheets_in(source):
        source = pool(source, format=stated_format, gender=gender, as_of=as_of, level_weight=weight, **sheets)
    if is_club and not (isinstance(source, Pool) and source.own_par):
        raise SelectorError(
            "Roles within a club need the whole club's figures: give its sheets, with ", Advice("level", "club"), "."
        )
    format = stated_format or Format.T20
    if isinstance(source, Figures | Mapping):
        player = typed_player(source, format, sheets.get("level"))
        return subjects_of(next(models_for(gender, as_of)), format, [player], weight)
    if isinstance(source, Pool):
        listed = sorted(source.players, key=lambda player: player.listing.row)
        return subjects_of(load_model(source.gender, source.as_of), source.format, listed, weight, is_club)
    if weight is not None or any(sheets.values()):
        raise SelectorError("A level, a column or a unit describes a sheet. A record's levels are known: leave it out.")
    parts = source if isinstance(source, list | tuple) else [source]
    with advising("For one with no record, give a sheet of his figures."):
        model, row, notes = find_player(" ".join(map(str, parts)), gender, as_of, None, stated_format)
    found = subjects_of(model, format, [player_of(model.directory.people, row, format)], None)
    return replace(found, notes=(*notes, *found.notes))
