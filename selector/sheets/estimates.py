"""Players with no record, made ready to pick: a role, a reach and an estimate from their figures."""

from dataclasses import replace

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.arrays import Floats
from selector.cricket.formats import PHASES, SIDE, Format, bowling_quota
from selector.cricket.listing import CLUB
from selector.cricket.player import Basis, Player, Pool
from selector.cricket.wording import some
from selector.history import catalogue, roles
from selector.ratings.loading import load_model
from selector.ratings.scouting import typed
from selector.ratings.scouting.advice import Likeness
from selector.ratings.scouting.peers import peers_of

CLUB_CLIMB = 3  # places above the one that his figures suggest
UNTRIED = 8.0  # the position of a club's player who has no figures: if he could bat, he would have some


def _placed(player: Player, like: Likeness, alone: bool) -> Player:
    """In a club anyone may have to bat low down, and where he has batted is only a guess."""
    given = not np.isnan(like.own.position[0])
    shares = like.own.positions[0] if given else like.positions()
    usual = float(shares @ np.arange(1, SIDE + 1))
    highest, lowest = (max(round(usual) - CLUB_CLIMB, 1), SIDE) if alone else roles.position_range(shares, usual)
    if player.role_stated and not (given or alone):
        _, first, last, _ = roles.TYPICAL[player.role]
        usual, highest, lowest = min(max(usual, first), last), min(max(highest, first), last), last
    if player.positions_stated:
        highest, lowest = player.highest_position, player.lowest_position
    return replace(
        player, usual_position=min(max(usual, highest), lowest), highest_position=highest, lowest_position=lowest
    )


def _with_overs(player: Player, like: Likeness, format: Format, alone: bool) -> Player:
    """Nobody is presumed to bowl unless his figures or his role say so."""
    workload = like.own.per("quotas", "matches")[0]
    if not workload > 0 or (player.role_stated and player.bowls and workload < roles.REGULAR):
        return player
    overs = like.overs(format)
    most, phases = roles.over_limits(overs, format)
    player = replace(player, usual_overs=tuple(overs.tolist()))
    if player.overs_stated:
        return player
    # Totals do not show when he bowls, so a regular may at any time.
    anytime = alone or workload >= roles.REGULAR
    return replace(player, most_overs=most, most_phase_overs=(most,) * len(PHASES) if anytime else phases)


def _scouted(player: Player, like: Likeness, format: Format, alone: bool) -> Player:
    player = _with_overs(_placed(player, like, alone), like, format, alone)
    gloves = sum(getattr(player.figures, name) or 0 for name in ("stumpings", "keeper_catches"))
    player = replace(player, keeper=bool(like.own.keeper[0] == 1), keeping=gloves, basis=Basis.ESTIMATE)
    if player.role_stated:
        return player
    workload = float(roles.workload_of(np.array(player.usual_overs), format))
    return replace(player, role=roles.role_of(player.usual_position, workload, player.keeper))


def _untried(player: Player) -> Player:
    if player.positions_stated:
        return player
    return replace(player, usual_position=max(player.usual_position, UNTRIED), lowest_position=SIDE)


def _with_level(pool: Pool) -> Pool:
    """Figures of no stated level are a club's, unless most of those who have them are in the records."""
    known = [player.basis is Basis.RECORD for player in pool.players if player.figures]
    if 2 * sum(known) <= len(known):
        return pool
    players = tuple(
        replace(p, figures=replace(p.figures, level=pool.competition)) if p.figures and not p.figures.level else p
        for p in pool.players
    )
    return replace(pool, players=players)


def _is_a_club(pool: Pool, weight: float | None) -> bool:
    """Whether nothing ties it to professional cricket: no record, team, league, level or weight."""
    levels = {player.figures.level or CLUB for player in pool.players if player.figures}
    league = pool.competition not in catalogue.INTERNATIONALS.values()
    return levels == {CLUB} and not (
        weight or pool.team or league or any(p.basis is Basis.RECORD for p in pool.players)
    )


def weights_note(players: list[Player], weights: Floats, weight: float | None) -> str:
    levels = {p.figures.level or CLUB: own for p, own in zip(players, weights, strict=True) if p.figures}
    worth = ", ".join(f"{level} {own:.2f}" for level, own in levels.items())
    assumed = Message(
        " That is an assumption for club cricket: set it with ",
        Advice("level_weight"),
        ", or name the ",
        Advice("level"),
        ".",
    )
    return Message(f"Figures are weighted for level: {worth}.", assumed if CLUB in levels and weight is None else "")


def scouted(pool: Pool, level_weight: float | None = None) -> Pool:
    """The pool with an estimate of each player who has figures but no record. A club's is rated against itself."""
    typed.check_weight(level_weight)
    if not any(map(typed.needs_estimate, pool.players)):
        return pool
    pool = _with_level(pool)
    new = list(filter(typed.needs_estimate, pool.players))
    model, alone = load_model(pool.gender, pool.as_of), _is_a_club(pool, level_weight)
    peers, people, done = peers_of(model, pool.format), model.directory.people, {}
    sheet = typed.read(new, peers.levels, pool.format, level_weight, alone)
    likes = Likeness.each(typed.ranked(sheet.known) if alone else sheet.known, peers)
    for player, like, balls, club in zip(new, likes, sheet.evidence, sheet.club, strict=True):
        estimate = like.estimate(people, balls, club, alone)
        done[player.key] = replace(_scouted(player, like, pool.format, alone), estimate=estimate)
    players = tuple(done.get(player.key, player) for player in pool.players)
    if not alone:
        note = f"With no record, these are estimated from their figures: {some([player.name for player in new])}."
        note += f" {weights_note(new, sheet.weights, level_weight)}"
        return replace(pool, players=players, notes=(*pool.notes, note))
    players = tuple(player if player.estimate else _untried(player) for player in players)
    runs, wickets = (100 * sheet.par).tolist()
    note = Message(
        f"Nobody in {pool.name} has a record, so it is rated against itself, ",
        f"where {runs:.0f} runs and {wickets:.1f} wickets in 100 balls are par. To rate it among professionals, give ",
        Advice("level_weight"),
        ".",
    )
    return replace(pool, players=players, own_par=(runs, wickets), notes=(*pool.notes, note))


def with_volunteers(pool: Pool) -> Pool:
    """In a club whose sheets do not say who keeps or who bowls, anyone may."""
    if pool.own_par is None:
        return pool
    players, notes = pool.players, list[str]()
    if not any(player.keeper for player in players):
        players = tuple(replace(player, keeper=True) for player in players)
        notes.append(
            Message("The sheets do not say who keeps wicket, so anyone may: name him with ", Advice("keeper"), ".")
        )
    if not any(player.most_overs for player in players):
        quota = bowling_quota(pool.format.overs)[0]
        players = tuple(
            p if p.overs_stated else replace(p, most_overs=quota, most_phase_overs=(quota,) * len(PHASES))
            for p in players
        )
        notes.append(
            "With no bowling figures, all bowl alike, as newcomers, so the plan and the chance of winning mean little."
            " Add the bowling table."
        )
    return replace(pool, players=players, notes=(*pool.notes, *notes))
