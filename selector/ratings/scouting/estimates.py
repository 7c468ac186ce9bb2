"""The profile of a player who is known only by a sheet's figures.

His figures are read beside those of his peers, whom the ball model has rated. They play as he does, so a finisher's
strike rate is compared with finishers', and is not carried to the top of the order.
"""

from collections.abc import Sequence

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.cricket.player import Player
from selector.ratings.ball.ratings import UNIT
from selector.ratings.model import Model
from selector.ratings.profiles import Profiles, plain_rates, shift_to

LARGEST_SHIFT = np.array([0.6, 1.0])  # limits on the logarithm of his runs and of his wickets over a replacement's


def estimated(
    model: Model, players: Sequence[Player], profiles: Profiles, format: Format, pitch: Floats | float
) -> Profiles:
    """The profiles, in which each player who has an estimate is moved, in place, from a replacement's towards it.

    His rates hold on the `pitch`, so that one who scores twice as fast as his clubmates does so at the club's par.
    """
    places = [place for place, player in enumerate(players) if player.estimate]
    if not places:
        return profiles
    ball, estimates = model.ball, [player.estimate for player in players if player.estimate]
    peers = np.searchsorted(model.directory.people.id, [estimate.peers for estimate in estimates])
    shares = np.array([estimate.shares for estimate in estimates])
    edges, trust = (
        np.array([(estimate.edges, estimate.trust) for estimate in estimates])
        .reshape(-1, 2, 2, 2)
        .transpose(1, 2, 0, 3)
    )
    limit = LARGEST_SHIFT * np.sqrt([[estimate.spread] for estimate in estimates])
    for axis, (odds, rated) in enumerate(zip(profiles.odds, (ball.batting, ball.bowling), strict=True)):
        usual, replacement = ball.usual[axis, format.axis] + pitch, odds[places]
        peers_odds = np.einsum("np,nphk->nhk", shares[:, axis], rated[peers, format.axis] * UNIT)
        presumed, peers_rates = (
            np.log(plain_rates(log_odds + usual, format)) for log_odds in (replacement, peers_odds)
        )
        moved = (trust[axis] * (peers_rates + edges[axis] - presumed)).clip(-limit, limit)
        shape = replacement + trust[axis].mean(axis=1)[:, None, None] * (peers_odds - replacement)
        odds[places] = shape + shift_to(shape + usual, np.exp(presumed + moved), format)
    return profiles
