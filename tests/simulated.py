"""An invented league in Cricsheet's format, played ball by ball from known skills by code of its own."""

import json
import random
import zipfile
from dataclasses import dataclass
from datetime import date, timedelta
from hashlib import sha256
from math import exp

CLUBS = ["Alder Owls", "Birch Hares", "Cedar Foxes", "Damson Bees", "Elm Otters", "Fir Wrens"]
SURNAMES = "Ash Bell Cole Dunn East Ford Gale Hart Ives Judd Kemp Lowe Moss Nash".split()  # noqa: SIM905
KEEPER, FIRST_BOWLER, SPINNERS = 4, 7, (7, 8)
LAST_DAY = date(2021, 12, 1)


@dataclass(frozen=True)
class Cricketer:
    name: str
    hitting: float  # the log of his odds of a boundary against an ordinary player's
    thrift: float  # the same for the boundaries that he does not concede
    number: int  # 0-6 bat and 7-13 bowl

    @property
    def id(self):
        return sha256(self.name.encode()).hexdigest()[:8]


def _squads():
    rng = random.Random(1)
    return {
        club: [
            Cricketer(
                f"{club[0]}J {club.split()[0]}{name.lower()}",
                rng.gauss(-0.6 * (n >= FIRST_BOWLER), 0.3),
                rng.gauss(0, 0.3),
                n,
            )
            for n, name in enumerate(SURNAMES)
        ]
        for club in CLUBS
    }


SQUADS = _squads()
EVERYONE = [player for squad in SQUADS.values() for player in squad]


def _eleven(rng, club):
    squad = SQUADS[club]
    rested = {rng.choice([2, 3, 5, 6]), *rng.sample(range(9, 14), 2)}
    return [player for player in squad if player.number not in rested]


def _innings(rng, team, batters, fielders, overs, target, effect):
    keeper, bowlers = next(p for p in fielders if p.number == KEEPER), rng.sample(fielders[-5:], 5)
    pair, waiting, score, played = batters[:2], batters[2:], 0, []
    innings = {"team": team, "overs": played} | ({"target": {"runs": target, "overs": overs}} if target else {})
    for over in range(overs):
        bowler, deliveries, legal = bowlers[over % 5], [], 0
        played.append({"over": over, "deliveries": deliveries})
        while legal < 6:
            boost, calm = exp(pair[0].hitting - bowler.thrift + effect(pair[0], bowler)), 1 if overs == 20 else 0.55
            risk = 4.5 * calm * (1.8 if pair[0].number >= FIRST_BOWLER else 1)
            (runs,) = rng.choices(
                [0, 1, 2, 4, 6, "out", "wide"], [36, 36, 7, 11 * boost * calm, 4 * boost * calm, risk, 3]
            )
            ball = {"batter": pair[0].name, "non_striker": pair[1].name, "bowler": bowler.name}
            scored = runs if isinstance(runs, int) else 0
            ball["runs"] = {"batter": scored, "extras": int(runs == "wide"), "total": scored + (runs == "wide")}
            deliveries.append(ball)
            score, legal = score + ball["runs"]["total"], legal + (runs != "wide")
            if runs == "wide":
                ball["extras"] = {"wides": 1}
            elif runs == "out":
                kind = "stumped" if bowler.number in SPINNERS and rng.random() < 0.3 else "caught"
                fielder = keeper if kind == "stumped" else rng.choice(fielders)
                ball["wickets"] = [{"player_out": pair[0].name, "kind": kind, "fielders": [{"name": fielder.name}]}]
                if not waiting:
                    return innings, score
                pair[0] = waiting.pop(0)
            elif runs == 1:
                pair.reverse()
            if target and score >= target:
                return innings, score
        pair.reverse()
    return innings, score


def play(seed, day, overs=20, gender="male", effect=lambda batter, bowler: 0):
    """One match file's contents. `effect` is added to the log of the odds of a boundary."""
    rng = random.Random(seed)
    host, guest = rng.sample(CLUBS, 2)
    first, second = rng.sample([host, guest], 2)
    sides = {club: _eleven(rng, club) for club in (host, guest)}
    setting, total = _innings(rng, first, sides[first], sides[second], overs, None, effect)
    chase, reply = _innings(rng, second, sides[second], sides[first], overs, total + 1, effect)
    info = {
        "balls_per_over": 6,
        "dates": [day.isoformat()],
        "event": {"name": "Forest League" if overs == 20 else "Forest Cup"},
        "gender": gender,
        "match_type": "T20" if overs == 20 else "ODM",
        "outcome": {"result": "tie"} if total == reply else {"winner": first if total > reply else second},
        "overs": overs,
        "players": {club: [player.name for player in side] for club, side in sides.items()},
        "registry": {"people": {player.name: player.id for side in sides.values() for player in side}},
        "season": day.year,
        "team_type": "club",
        "teams": [host, guest],
        "toss": {"winner": first, "decision": "bat"},
        "venue": f"{host.split()[0]} Park",
    }
    return {"meta": {"data_version": "1.1.0", "revision": 1}, "info": info, "innings": [setting, chase]}


def league(matches, seed=0):
    """Matches by id, one every three days up to LAST_DAY. One in eight is of fifty overs."""
    days = (LAST_DAY - timedelta(3 * back) for back in range(matches))
    return {str(1000 + n): play(f"{seed}/{n}", day, 50 if n % 8 == 7 else 20) for n, day in enumerate(days)}


def write_zip(path, matches):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for id, match in matches.items():
            archive.writestr(f"{id}.json", match if isinstance(match, str) else json.dumps(match))
    return path
