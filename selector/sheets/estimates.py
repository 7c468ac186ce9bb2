"""Makes players with no record ready to pick: a role, allowed positions and overs, and a rating from their figures."""

from dataclasses import replace

import numpy as np

from selector.advice import Advice, Message
from selector.cricket.arrays import Floats
from selector.cricket.formats import PHASES, SIDE, Format, bowling_quota
from selector.cricket.listing import CLUB
from selector.cricket.player import Basis, Player, Pool
from selector.cricket.wording import abridged_list
from selector.history import catalogue, roles
from selector.ratings.loading import load_model
from selector.ratings.scouting import typed
from selector.ratings.scouting.likeness import Likeness
from selector.ratings.scouting.peers import peers_of

CLUB_CLIMB = 3  # how many places a club's player may bat above the one that his figures suggest
UNTRIED_POSITION = 8.0  # the position of a club's player who has no figures: if he could bat, he would have some


def _with_positions(player: Player, likeness: Likeness, is_club: bool) -> Player:
    """The player with his usual, highest and lowest batting positions.

    In a club anyone may have to bat low down, and where he has batted is only a guess.
    """
    position_known = not np.isnan(likeness.own.position[0])
    shares = likeness.own.positions[0] if position_known else likeness.positions()
    usual = float(shares @ np.arange(1, SIDE + 1))
    highest, lowest = (max(round(usual) - CLUB_CLIMB, 1), SIDE) if is_club else roles.position_range(shares, usual)
    if player.role_stated and not (position_known or is_club):
        _, first, last, _ = roles.TYPICAL[player.role]
        usual, highest, lowest = min(max(usual, first), last), min(max(highest, first), last), last
    if player.positions_stated:
        highest, lowest = player.highest_position, player.lowest_position
    return replace(
        player, usual_position=min(max(usual, highest), lowest), highest_position=highest, lowest_position=lowest
    )


def _with_overs(player: Player, likeness: Likeness, format: Format, is_club: bool) -> Player:
    """The player with his usual overs and his limits. He bowls only if his figures or his role say so."""
    workload = likeness.own.per("quotas", "matches")[0]
    if not workload > 0 or (player.role_stated and player.bowls and workload < roles.REGULAR):
        return player
    overs = likeness.overs(format)
    most, phases = roles.over_limits(overs, format)
    player = replace(player, usual_overs=tuple(overs.tolist()))
    if player.overs_stated:
        return player
    # Totals do not show when he bowls, so a regular may at any time.
    anytime = is_club or workload >= roles.REGULAR
    return replace(player, most_overs=most, most_phase_overs=(most,) * len(PHASES) if anytime else phases)


def _with_estimated_role(player: Player, likeness: Likeness, format: Format, is_club: bool) -> Player:
    """The player with the positions, overs, keeping and role that his figures and his peers suggest."""
    player = _with_overs(_with_positions(player, likeness, is_club), likeness, format, is_club)
    keeper_dismissals = sum(getattr(player.figures, name) or 0 for name in ("stumpings", "keeper_catches"))
    player = replace(player, keeper=bool(likeness.own.keeper[0] == 1), keeping=keeper_dismissals, basis=Basis.ESTIMATE)
    if player.role_stated:
        return player
    workload = float(roles.workload_of(np.array(player.usual_overs), format))
    return replace(player, role=roles.role_of(player.usual_position, workload, player.keeper))


def _moved_down(player: Player) -> Player:
    """A club's player who has no figures, moved down the order unless his positions are stated."""
    if player.positions_stated:
        return player
    return replace(player, usual_position=max(player.usual_position, UNTRIED_POSITION), lowest_position=SIDE)


def _with_level(pool: Pool) -> Pool:
    """Gives figures of no stated level the pool's competition, if most players with figures have records.

    Otherwise they stay without one, and count as a club's.
    """
    has_record = [player.basis is Basis.RECORD for player in pool.players if player.figures]
    if 2 * sum(has_record) <= len(has_record):
        return pool
    players = tuple(
        replace(p, figures=replace(p.figures, level=pool.competition)) if p.figures and not p.figures.level else p
        for p in pool.players
    )
    return replace(pool, players=players)


def _is_a_club(pool: Pool, level_weight: float | None) -> bool:
    """Whether nothing ties the pool to professional cricket: no record, team, league, level or level weight."""
    levels = {player.figures.level or CLUB for player in pool.players if player.figures}
    league = pool.competition not in catalogue.INTERNATIONALS.values()
    return levels == {CLUB} and not (
        level_weight or pool.team or league or any(p.basis is Basis.RECORD for p in pool.players)
    )


def weights_note(players: list[Player], weights: Floats, level_weight: float | None) -> str:
    """A note of the weight given to each level's figures. `level_weight` is the user's, if he gave one."""
    levels = {p.figures.level or CLUB: weight for p, weight in zip(players, weights, strict=True) if p.figures}
    listed = ", ".join(f"{level} {weight:.2f}" for level, weight in levels.items())
    assumed = Message(
        " That is an assumption for club cricket: set it with ",
        Advice("level_weight"),
        ", or name the ",
        Advice("level"),
        ".",
    )
    return Message(
        f"Figures are weighted for level: {listed}.", assumed if CLUB in levels and level_weight is None else ""
    )


def with_estimates(pool: Pool, level_weight: float | None = None) -> Pool:
    """The pool with an estimate of each player who has figures but no record. A club's is rated against itself."""
    typed.check_weight(level_weight)
    if not any(map(typed.needs_estimate, pool.players)):
        return pool
    pool = _with_level(pool)
    unrecorded = list(filter(typed.needs_estimate, pool.players))
    model, is_club = load_model(pool.gender, pool.as_of), _is_a_club(pool, level_weight)
    peers, people, estimated = peers_of(model, pool.format), model.directory.people, {}
    sheet = typed.read(unrecorded, peers.levels, pool.format, level_weight, is_club)
    likenesses = Likeness.each(typed.with_guessed_positions(sheet.known) if is_club else sheet.known, peers)
    for player, likeness, balls, club in zip(unrecorded, likenesses, sheet.evidence, sheet.club, strict=True):
        estimate = likeness.estimate(people, balls, club, is_club)
        estimated[player.key] = replace(_with_estimated_role(player, likeness, pool.format, is_club), estimate=estimate)
    players = tuple(estimated.get(player.key, player) for player in pool.players)
    if not is_club:
        names = abridged_list([player.name for player in unrecorded])
        note = f"With no record, these are estimated from their figures: {names}."
        note += f" {weights_note(unrecorded, sheet.weights, level_weight)}"
        return replace(pool, players=players, notes=(*pool.notes, note))
    players = tuple(player if player.estimate else _moved_down(player) for player in players)
    runs, wickets = (100 * sheet.par).tolist()
    note = Message(
        f"Nobody in {pool.name} has a record, so it is rated against itself, ",
        f"where {runs:.0f} runs and {wickets:.1f} wickets in 100 balls are par. To rate it among professionals, give ",
        Advice("level_weight"),
        ".",
    )
    return replace(pool, players=players, own_par=(runs, wickets), notes=(*pool.notes, note))


def with_volunteers(pool: Pool) -> Pool:
    """Lets anyone keep wicket, or bowl, in a club whose sheets do not say who does."""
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
