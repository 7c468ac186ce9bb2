"""What does losing Bumrah cost Mumbai against Chennai?"""

import selector

mumbai = selector.team("Mumbai Indians")
fixture = selector.Fixture(against="Chennai Super Kings", venue="Wankhede")

best = selector.pick_xi(mumbai, fixture, rules=["spinners >= 2"])
injured = selector.pick_xi(mumbai.without("Jasprit Bumrah"), fixture, rules=["spinners >= 2"])

print(best.to_frame()[["position", "name", "overs", "runs_added"]].round(1))
print(selector.compare(best, injured))
