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

FURTHEST = np.array([0.6, 1.0])  # the logarithm of his runs and of his wickets over a replacement's


def estimated(
    model: Model, players: Sequence[Player], profiles: Profiles, format: Format, pitch: Floats | float
) -> Profiles:
    """Moves, in place, the replacement's profile of each player who has an estimate.

    His rates hold on the `pitch`, so that one who scores twice as fast as his clubmates does so at the club's par.
    """
    places = [place for place, player in enumerate(players) if player.estimate]
    if not places:
        return profiles
    ball, estimates = model.ball, [player.estimate for player in players if player.estimate]
    peers = np.searchsorted(model.directory.people.id, [own.peers for own in estimates])
    shares = np.array([own.shares for own in estimates])
    edges, trust = np.array([(own.edges, own.trust) for own in estimates]).reshape(-1, 2, 2, 2).transpose(1, 2, 0, 3)
    furthest = FURTHEST * np.sqrt([[own.spread] for own in estimates])
    for axis, (odds, rated) in enumerate(zip(profiles.odds, (ball.batting, ball.bowling), strict=True)):
        usual, spare = ball.usual[axis, format.axis] + pitch, odds[places]
        theirs = np.einsum("np,nphk->nhk", shares[:, axis], rated[peers, format.axis] * UNIT)
        presumed, shown = (np.log(plain_rates(each + usual, format)) for each in (spare, theirs))
        moved = (trust[axis] * (shown + edges[axis] - presumed)).clip(-furthest, furthest)
        shape = spare + trust[axis].mean(axis=1)[:, None, None] * (theirs - spare)
        odds[places] = shape + shift_to(shape + usual, np.exp(presumed + moved), format)
    return profiles
