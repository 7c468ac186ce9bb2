"""An invented club's season: its best XI, its best bowler's prospects, and a stand-in for Bumrah."""

from pathlib import Path

import selector

sheet = Path(__file__).with_name("club_season.csv")

lineup = selector.pick_xi(selector.pool(sheet), selector.Fixture(overs=16))
print(lineup.to_frame()[["position", "name", "overs", "runs_added", "basis"]].round(1))

# This league is taken to be stronger than most, so its figures count for 0.6 in place of 0.5.
for player in selector.role(sheet, competition="blast", level_weight=0.6).players:
    highest, lowest = player.positions
    print(
        f"{player.name}: {player.role} ({player.confidence:.0%}), bats {highest}-{lowest}, {player.overs:.1f} overs;"
        f" most like {player.neighbours[0].name}"
    )

found = selector.similar("Jasprit Bumrah", among=sheet, top=1)
print(f"The club's nearest thing to Bumrah: {found.players[0].name}")
