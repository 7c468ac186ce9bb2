"""Dossiers from the figures that a sheet or a form gives, with whatever they leave out marked as unknown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from selector.cricket.arrays import Flags, Floats
from selector.cricket.formats import PHASES, SIDE, Format
from selector.cricket.listing import TOTALS
from selector.cricket.player import Basis, Player, Style
from selector.errors import SelectorError
from selector.history.roles import TYPICAL
from selector.ratings.scouting.dossiers import COUNTS, QUOTA_BALLS, Dossiers, weighted
from selector.ratings.scouting.levels import CLUB_WEIGHT, RATES, WEIGHTS, Levels

EVIDENCE = ("innings", "dismissals", "runs", "balls_faced", "balls_bowled", "runs_conceded", "wickets")
FEWEST_FOR_PAR, FEWEST_BOWLERS = 8, 5  # players, before a sheet says anything of its pitches or of a full quota
MOST = 1_000_000  # of any figure
USUAL_SHARE = 0.8  # the share of his innings in which a batter is out, and of his quota that a bowler bowls


@dataclass(frozen=True)
class TypedFigures:
    """Players' typed figures, converted to the reference level."""

    known: Dossiers
    weights: Floats  # [player]: the weight of his level
    club: Flags  # [player]: whether his figures are from club cricket
    evidence: Floats  # [player, rate]: the balls that it rests on
    par: Floats  # [runs, wickets] a ball, of the club players


def needs_estimate(player: Player) -> bool:
    """Whether he has figures but no record."""
    return player.basis is not Basis.RECORD and any(getattr(player.figures, name, None) for name in EVIDENCE)


def check_weight(weight: float | None) -> None:
    if weight is not None and not WEIGHTS[0] <= weight <= WEIGHTS[1]:
        raise SelectorError(f"A level's weight is from {WEIGHTS[0]:g} to {WEIGHTS[1]:g}, not {weight:g}.")


def position_shares_around(position: Floats) -> Floats:
    """[player, position]: shares of innings, spread around each player's usual position."""
    shares = np.exp(-((np.arange(1, SIDE + 1) - position[:, None]) ** 2))
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def _columns(players: Sequence[Player]) -> dict[str, Floats]:
    """Each of TOTALS as an array over the players, with NaN for what is neither given nor implied."""
    table = np.array([[getattr(player.figures, name) for name in TOTALS] for player in players], float)
    if len(bad := np.argwhere((table < 0) | (table > MOST))):
        player_name, name, value = players[bad[0, 0]].name, TOTALS[bad[0, 1]].replace("_", " "), table[*bad[0]]
        raise SelectorError(f"{player_name} cannot have {value:g} for {name}. Correct the figure, or leave it out.")
    figures = dict(zip(TOTALS, table.T, strict=True))
    figures["matches"] = np.fmax(figures["matches"], figures["innings"])
    figures["dismissals"] = _filled(
        figures["dismissals"], USUAL_SHARE * _filled(figures["innings"], figures["matches"])
    )
    return figures


def _filled(values: Floats, others: Floats | float) -> Floats:
    return np.where(np.isnan(values), others, values)


def _club_rates(figures: dict[str, Floats], club: Flags, levels: Levels) -> Floats:
    """[discipline, 2]: the logarithm of the club players' rates over the usual; NaN where too few have them."""
    pars = np.full(len(RATES), np.nan)
    for axis, (events, balls) in enumerate(RATES):
        rows = club & (figures[balls] > 0) & ~np.isnan(figures[events])
        if rows.sum() >= (FEWEST_FOR_PAR, FEWEST_BOWLERS)[axis // 2] and figures[events][rows].any():
            pars[axis] = np.log(figures[events][rows].sum() / figures[balls][rows].sum() / levels.usual[axis])
    return pars.reshape(2, 2)


def _imply_balls(figures: dict[str, Floats], rates: Floats) -> Floats:
    """Fill in missing balls from rates[player, rate]. Returns [player, rate]: the balls that each rate rests on."""
    stated = np.column_stack([figures[balls] > 0 for _, balls in RATES]) | [False, True, False, True]
    for first in (0, 2):
        (runs, balls), (wickets, _) = RATES[first : first + 2]
        implied = _filled(figures[runs] / rates[:, first], figures[wickets] / rates[:, first + 1])
        figures[balls] = np.where((figures[balls] > 0) | np.isnan(implied), figures[balls], implied)
    return np.nan_to_num(np.column_stack([figures[balls] + 0 * figures[events] for events, balls in RATES]) * stated)


def _adjust_usage(dossiers: Dossiers, players: Sequence[Player], club: Flags, outs: float) -> None:
    """Rescale club players' `stay` and `quotas` in place, and fill in missing quotas from stated roles.

    A club's matches may be of any length, so its balls are judged by its own standards.
    """
    stay, quotas = (dossiers.counts[:, COUNTS.index(name)] for name in ("stay", "quotas"))
    stay[club] *= outs
    load = dossiers.per("quotas", "matches")
    if (bowlers := club & (load > 0)).sum() >= FEWEST_BOWLERS:
        quotas[club] *= 0.9 / np.quantile(load[bowlers], 0.9)
    stated = np.array([TYPICAL[player.role][-1] if player.role_stated else np.nan for player in players])
    unbowled = 0.0 if (quotas > 0).any() else np.nan  # as others have bowling figures, he has not bowled
    quotas[:] = np.minimum(_filled(quotas, _filled(stated, unbowled) * dossiers["matches"]), dossiers["matches"])


def read(
    players: Sequence[Player], levels: Levels, format: Format, weight: float | None, alone: bool = False
) -> TypedFigures:
    """Dossiers from the players' typed figures.

    `weight`, if given, replaces that of each one's level. Club players who are `alone` are judged against each other
    only.
    """
    figures, level_names = _columns(players), [player.figures.level if player.figures else "" for player in players]
    rows = {name: levels.named(name, format) for name in set(level_names)}
    club = np.array([rows[name] is None for name in level_names])
    level = np.array([levels.reference if rows[name] is None else rows[name] for name in level_names], int)
    pars = _club_rates(figures, club, levels)
    # A batter's and a bowler's figures flatter them in opposite ways, so between them they show the pitches.
    pitches = np.ma.masked_invalid(pars).mean(axis=0).filled(0)
    effects, weights = levels.effects[level], levels.weights[level]
    if weight is not None:
        effects, weights = np.array([levels.stated(weight, levels.pitches(row)) for row in level]), weights * 0 + weight
    weights[club] = 1 if alone else weight or CLUB_WEIGHT
    effects[club] = _filled(pars, pitches).ravel() if alone else levels.stated(weight or CLUB_WEIGHT, pitches)

    evidence = _imply_balls(figures, levels.usual * np.exp(effects))
    played = np.array([Format(name.split(":")[0]).axis for name in levels.names.tolist()])[level]
    at_least = np.fmax(figures["balls_bowled"] / QUOTA_BALLS[played], figures["balls_faced"] * levels.usual[1])
    figures["matches"] = _filled(figures["matches"], np.ceil(np.fmax(at_least, figures["dismissals"]) / USUAL_SHARE))
    keeper = (np.fmax(figures["stumpings"], figures["keeper_catches"] / 2) >= 1) | [player.keeper for player in players]
    keeping_stated = ~np.isnan(np.fmax(figures["stumpings"], figures["keeper_catches"])) | [
        player.role_stated for player in players
    ]
    middle = [(p.highest_position + p.lowest_position) / 2 if p.positions_stated else np.nan for p in players]
    dossiers = Dossiers(
        weighted(figures, effects, weights, played),
        position_shares_around(_filled(figures["position"], np.array(middle)).clip(1, SIDE)),
        np.full((len(players), len(PHASES)), np.nan),
        np.array([np.nan if player.style is None else player.style is Style.SPIN for player in players], float),
        np.where(keeper | keeping_stated, keeper, np.nan),
    )
    _adjust_usage(dossiers, players, club, float(np.exp(pitches[1])))
    return TypedFigures(dossiers, weights, club, evidence, levels.usual[:2] * np.exp(pitches))


def with_guessed_positions(dossiers: Dossiers) -> Dossiers:
    """One side's dossiers, with missing positions filled in: those who face the most balls a match bat highest."""
    order = np.argsort(
        -_filled(dossiers.per("stay", "matches", 0.04, 2), np.nan_to_num(dossiers["stay"])), kind="stable"
    )
    matches, below = _filled(dossiers["matches"], 1)[order].clip(1), np.empty(len(order))
    below[order] = (matches.cumsum() - matches / 2) / matches.sum()
    return replace(
        dossiers, positions=_filled(dossiers.positions, position_shares_around((0.5 + SIDE * below).clip(1, SIDE)))
    )
