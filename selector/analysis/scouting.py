"""The role that suits a player, and the players most like him."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from selector.advice import Advice
from selector.cricket.arguments import Names, Source
from selector.cricket.arrays import Floats
from selector.cricket.formats import PHASES, Format
from selector.cricket.listing import CLUB, Figures
from selector.cricket.player import Basis, Player, Pool
from selector.cricket.scouting import Alike, Neighbour, Recommendation, Scouting
from selector.errors import SelectorError
from selector.history import catalogue
from selector.history.roles import player_of
from selector.history.teams import months_before
from selector.history.totals import FIGURES
from selector.identity.names import names_in, squashed
from selector.ratings.loading import load_model
from selector.ratings.model import Model
from selector.ratings.scouting.cosine import VOTERS, similarity
from selector.ratings.scouting.jobs import JOBS, Destination, job_chances
from selector.ratings.scouting.levels import levels_of_totals
from selector.ratings.scouting.likeness import Likeness, given_role
from selector.ratings.scouting.peers import peers_of
from selector.sheets.pools import pool, sheets_in
from selector.sheets.scouting_subjects import Subjects, subjects, subjects_of

ACTIVE_MONTHS = 12
CENTRAL = (0.15, 0.85)  # the quantiles of his expected batting positions that bound the recommended range


def _neighbour(p: Player, kind: str, cosine: float) -> Neighbour:
    usual = (p.usual_position, sum(p.usual_overs))
    return Neighbour(
        p.id, p.name, p.scorecard_name, p.country, kind, float(cosine), *usual, p.style, p.last_played, p.basis
    )


def _peers(who: Subjects, places: Sequence[int], cosines: Sequence[float]) -> tuple[Neighbour, ...]:
    people, peers = who.model.directory.people, who.peers
    return tuple(
        _neighbour(player_of(people, peers.rows[at], who.format), str(peers.kinds[at]), cosine)
        for at, cosine in zip(places, cosines, strict=True)
    )


def _kind(like: Likeness) -> str:
    return like.peers.kind(like.point, like.circle[:VOTERS])


def _step(who: Subjects, competition: str) -> tuple[Destination, catalogue.Competition]:
    """The `Destination` that describes the players' move to a competition, and that competition's catalogue entry."""
    levels, totals = who.peers.levels, who.model.totals
    level = levels.reference if (named := levels.named(competition, who.format)) is None else named
    if competition and named is None:
        return Destination(who.model.gender, who.format, 1.0, False, who.known["matches"]), catalogue.Competition(
            CLUB, "club cricket"
        )
    there = levels_of_totals(who.model)[1] == level
    matches = np.bincount(totals.player, totals.figures[FIGURES.index("matches")] * there)
    played = np.array([0 if row is None else matches[row] for row in who.rows])
    competition_of_level = catalogue.competition(levels.names[level].split(":")[1])
    return Destination(
        who.model.gender, who.format, levels.weights[level], competition_of_level.kind == "international", played
    ), competition_of_level


def _recommended(who: Subjects, player: Player, like: Likeness, chances: Floats, weight: float) -> Recommendation:
    chances = given_role(chances, player.role) if player.role_stated and player.basis is not Basis.RECORD else chances
    job, kind = int(chances.argmax()), _kind(like)
    highest, lowest = (np.searchsorted(like.positions(job).cumsum(), CENTRAL) + 1).tolist()
    overs = like.overs(who.format, job)
    neighbours = _peers(who, like.circle[:VOTERS].tolist(), like.similarity[:VOTERS].tolist())
    return Recommendation(
        player.id,
        player.name,
        player.scorecard_name,
        Basis.RECORD if player.basis is Basis.RECORD else Basis.ESTIMATE,
        JOBS[job],
        float(chances[job]),
        {JOBS[each]: float(chances[each]) for each in np.argsort(-chances, kind="stable")},
        (highest, lowest),
        float(overs.sum()),
        dict(zip(PHASES, overs.tolist(), strict=True)),
        kind,
        sum(neighbour.kind == kind for neighbour in neighbours),
        neighbours,
        float(weight),
    )


def recommend_roles(who: Subjects, competition: str) -> Scouting:
    """Each player's likeliest role in `competition`: internationals if it is empty, his own club if it is "club"."""
    step, aim = _step(who, competition)
    each = zip(who.players, who.likes, job_chances(who.known, who.peers.levels, step), who.weights, strict=True)
    found = tuple(_recommended(who, *evidence) for evidence in each)
    return Scouting(
        found, aim.name, who.model.gender, who.format, who.model.as_of, who.model.data_to(aim.key), who.notes
    )


@lru_cache(maxsize=4)
def _active(model: Model, format: Format) -> Subjects:
    rows = peers_of(model, format).rows
    rows = rows[model.directory.people.last_played[rows] > months_before(model.as_of, ACTIVE_MONTHS)]
    return subjects_of(model, format, [player_of(model.directory.people, row, format) for row in rows.tolist()], None)


def _sought(player: str | Figures | Mapping[str, Any], field: Subjects | None, **context: Any) -> Subjects:
    """The one player to compare with. An exact name of a candidate in `field` with no record means that candidate."""
    if field:
        context |= {"format": field.format, "gender": field.model.gender}
        for candidate in field.players:
            if candidate.id is None and isinstance(player, str) and squashed(candidate.name) == squashed(player):
                return field.only(candidate)
    who = subjects(player, "", weight=None, **context)
    if len(who.players) > 1:
        raise SelectorError("Name one player to compare with, and give the sheet as ", Advice("among"), ".")
    return who


def most_alike(
    player: str | Figures | Mapping[str, Any],
    among: Source | Pool | None,
    exclude: Names,
    top: int,
    context: dict[str, Any],
    sheets: dict[str, Any],
) -> Alike:
    """The `top` players most like `player` by cosine similarity, from `among` or else from active established players.

    `context` (format, gender and date) and `sheets` (how to read `among`) are keyword arguments of `pool`.
    """
    if top < 1:
        raise SelectorError("Ask for at least one player.")
    if among is None:
        if any(each is not None and each != {} for each in sheets.values()):
            raise SelectorError("A level, a column or a unit describes a sheet. Give one as ", Advice("among"), ".")
        who = _sought(player, None, **context)
        field, label = (
            _active(who.model, who.format),
            f"established players who have played in the last {ACTIVE_MONTHS} months",
        )
    else:
        if not (
            context["gender"] or isinstance(among, Pool) or sheets_in(among)
        ):  # "India" is the women's side for a woman
            context["gender"] = _sought(player, None, **context).model.gender
        candidates_pool = among if isinstance(among, Pool) else pool(among, **context, **sheets)
        field = subjects_of(
            load_model(candidates_pool.gender, candidates_pool.as_of),
            candidates_pool.format,
            candidates_pool.players,
            sheets["level_weight"],
        )
        who, label = (
            _sought(player, field, **context | {"as_of": candidates_pool.as_of}),
            f"{candidates_pool.name}: {candidates_pool.label}",
        )
    him, like = who.players[0], who.likes[0]
    named = Pool("candidates'", tuple(field.players), who.format, who.model.gender, "", "", "")
    out = {him.key, *(named.players[named.index(name)].key for name in names_in(exclude))}
    cosines = similarity(like.point, np.nan_to_num(who.peers.points(field.known)))
    order = [at for at in np.argsort(-cosines, kind="stable").tolist() if field.players[at].key not in out]
    order = [at for at in order if not field.players[at].listing.retained][:top]
    likes = Likeness.each(field.known.take(order), who.peers)
    found = tuple(
        _neighbour(field.players[at], _kind(each), cosines[at]) for at, each in zip(order, likes, strict=True)
    )
    notes = tuple(dict.fromkeys(who.notes + field.notes))
    return Alike(
        him.id,
        him.name,
        him.scorecard_name,
        _kind(like),
        found,
        label,
        who.model.gender,
        who.format,
        who.model.as_of,
        notes,
    )
