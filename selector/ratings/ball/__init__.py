"""The ball model: batters and bowlers rated together on every delivery."""
