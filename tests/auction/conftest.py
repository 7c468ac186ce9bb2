import numpy as np
import pandas as pd
import pytest

LEAGUE = """
title = "the Test League"
year = 2030
teams = ["Owls", "Hawks", "Kites"]
purse = "30cr"
least_players = 12
most_players = 13
most_overseas = 3
base_price = "50 lakh"
steps = [["0", "10 lakh"], ["2cr", "50 lakh"]]
rules = ["overseas <= 2"]
right_to_match = true
"""


@pytest.fixture
def rules(tmp_path):
    """Writes a small league's file, with any more settings."""

    def written(more=""):
        (tmp_path / "league.toml").write_text(LEAGUE + more)
        return tmp_path / "league.toml"

    return written


@pytest.fixture
def lots():
    """An invented list, with values and prices of its own."""

    def made(seed, size=16):
        luck = np.random.default_rng(seed)
        roles = (["keeper", "bowler", "batter", "bowler", "all-rounder", "batter", "bowler", "batter"] * size)[:size]
        value = luck.integers(1, 60, size)
        return pd.DataFrame(
            {
                "name": [f"Zq{chr(97 + n // 26)}{chr(97 + n % 26)}x" for n in range(size)],
                "id": "new",
                "role": roles,
                "overseas": ["yes" if n % 3 == 1 else "no" for n in range(size)],
                "value": value,
                "base price (lakh)": 50,
                "expected price (lakh)": 50 * (1 + (value * luck.uniform(0.03, 0.15, size)).astype(int)),
            }
        )

    return made
