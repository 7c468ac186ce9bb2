"""A committee picks India's one-day squad for a tour, and sees which choices are toss-ups."""

from pathlib import Path

import selector

india = selector.team("India", format="odi")
rules = Path(__file__).with_name("committee_rules.toml")
tour = [selector.Fixture("Australia", "MCG"), selector.Fixture("New Zealand", "Eden Park")]

squad = selector.squad(india, tour, size=15, rules=rules)
print(squad.to_frame()[["name", "role", "starts", "plays"]].round(2))
print(squad.lineup)
for cover in squad.cover[:3]:
    print(f"Without {cover.name}: {' and '.join(cover.comes_in)}, at a cost of {cover.cost:.1f} runs.")

choices = selector.pick_xis(india, tour[0], top=3, apart=2, draws=100, rules=rules)
print("Toss-ups:", ", ".join(each.name for each in choices.pick_rates if 0.3 < each.rate < 0.7))
