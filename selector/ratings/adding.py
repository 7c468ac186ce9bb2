"""Adding new matches to a model whose own matches are not at hand, so that it knows all that it did, and more."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from selector.cricket.formats import Format
from selector.history import catalogue
from selector.history.directory import Directory, texts
from selector.history.merging import Survey, merged
from selector.history.records import Records
from selector.history.survey import survey, totals_of
from selector.ratings.ball.priors import Priors
from selector.ratings.ball.ratings import BallRatings
from selector.ratings.ball.update import Known, updated_ratings
from selector.ratings.model import Model
from selector.ratings.offsets import STEP, RatingOffsets
from selector.ratings.registry import BLEND
from selector.ratings.scoring import offsets_of, own_rates, score
from selector.ratings.signals import record_signals


def with_matches(model: Model, records: Records) -> Model:
    """The model once it has also seen `records`, none of which it has seen before."""
    people, periods = model.directory.people, model.totals.periods
    both = merged(Survey(model.directory, model.totals), Survey(survey(records, people), totals_of(records)))
    records = replace(_at_known_grounds(records, both.directory), aged_to=model.as_of)
    priors = Priors.read(catalogue.hyperparameters()[model.gender])
    with threadpool_limits(1):
        ball = updated_ratings(Known(model.ball, people, periods), records, both.directory, priors)
    return replace(
        model,
        as_of=records.last_date,
        match_ids=np.concatenate([model.match_ids, texts(records.matches["match"])]),
        match_days=np.concatenate([model.match_days, records.matches["date"].to_numpy("datetime64[D]")]),
        fingerprints=np.concatenate([model.fingerprints, records.matches["fingerprint"]]),
        directory=both.directory,
        totals=both.totals,
        ball=ball,
        offsets=_offsets(model, records, both.directory, ball),
    )


def _at_known_grounds(records: Records, directory: Directory) -> Records:
    """With each match's country and home side as the directory has them, since a few matches cannot tell."""
    grounds, teams, matches = directory.grounds, directory.teams, records.matches.copy()
    matches["country"] = grounds.country[np.searchsorted(grounds.name, matches["ground"].to_numpy(str))]
    homes = {
        (name, ground) for name, cell in zip(teams.name, teams.homes, strict=True) for ground in catalogue.listed(cell)
    }
    first, second = (
        np.where(
            matches["international"],
            matches[team] == matches["country"],
            [pair in homes for pair in zip(matches[team], matches["ground"], strict=True)],
        )
        for team in ("team_0", "team_1")
    )
    return replace(records, matches=matches.assign(home=first.astype(int) - second))


def _offsets(model: Model, records: Records, directory: Directory, ball: BallRatings) -> RatingOffsets:
    """The other ratings' offsets come from whichever set of matches has more of a player's balls.

    An index that keeps its score keeps its rate too, so its shift gives back what the ball model has just changed.
    """
    old, everyone = model.offsets, directory.people
    known, played = (np.searchsorted(everyone.id, ids) for ids in (model.directory.people.id, texts(records.players)))
    indices = [name for name in old.names.tolist() if name != BLEND]
    new = offsets_of(
        records, ball.take(played), score(records, indices), record_signals(records, everyone.take(played))
    )
    scores = np.full((*old.scores.shape[:3], len(everyone.id)), np.nan, old.scores.dtype)
    shifts, balls = np.zeros(scores.shape, old.shifts.dtype), np.zeros(scores.shape[1:])
    scores[..., known], shifts[..., known] = old.scores, old.shifts
    balls[..., known] = model.ball.balls.sum(axis=3).T
    for format in Format:
        change = own_rates(ball, format)[known] - own_rates(model.ball, format)
        shifts[: len(indices), format.axis][..., known] -= np.rint(change.T / STEP).astype(shifts.dtype)
    mostly_new = 2 * balls[..., played] < ball.balls[played].sum(axis=3).T
    scores[..., played] = np.where(mostly_new, new.scores, scores[..., played])
    shifts[..., played] = np.where(mostly_new, new.shifts, shifts[..., played])
    pairs = ((getattr(old, name), getattr(new, name)) for name in ("centres", "circuit_means", "level_means"))
    # Known circuits and levels keep their means, and new ones follow them.
    means = (np.concatenate([before, after[:, before.shape[1] :]], axis=1) for before, after in pairs)
    return RatingOffsets(old.names, scores, shifts, *means)
