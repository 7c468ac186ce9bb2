"""An analyst compares scenarios from a file, and then tries Suryakumar at every position."""

from pathlib import Path

import selector

mumbai = selector.team("Mumbai Indians")
fixture = selector.Fixture(against="Chennai Super Kings", venue="Wankhede")

study = selector.whatif(mumbai, fixture, scenarios=Path(__file__).with_name("scenarios.toml"))
print(study.to_frame()[["name", "change", "change_doubt", "win_probability"]].round(2))

what_if = selector.WhatIf(mumbai, fixture)
for position in range(1, 8):
    outcome = what_if.score(selector.Scenario(promote={"Suryakumar": position}))
    print(f"Suryakumar at {position}: {outcome.change:+.2f} runs")
