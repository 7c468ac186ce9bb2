"""AHP matrices as people save them."""

import pandas as pd
import pytest

import selector

NAMES = ["Overs", "Innings", "Strike Rate", "Average", "Hauls"]
ROWS = ["1,2,4,8,8", "1/2,1,2,4,4", "1/4,1/2,1,2,2", "1/8,1/4,1/2,1,1", "1/8,1/4,1/2,1,1"]
BARE = "\n".join(ROWS)
LABELLED = "\n".join(["," + ",".join(NAMES), *(f"{name},{row}" for name, row in zip(NAMES, ROWS, strict=True))])
SHARES = [0.5, 0.25, 0.125, 0.0625, 0.0625]


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        LABELLED.replace("Hauls\n", "Hauls,Weight\n").replace(",8\n", ",8,5.0E-01\n") + "\nTotal,2,4,8,16,16",
        LABELLED,
        "\ufeffOur bowling weights\r\n\r\n" + LABELLED.upper().replace("\n", "\r\n\r\n"),
        LABELLED.replace(",", ";").replace("1/2", "0,5").replace("1/4", "0,25").replace("1/8", "0,125"),
        LABELLED.replace(",", "\t").replace("1/", "=1/"),
        "\n".join(",".join(line.split(",")[:1] + line.split(",")[:0:-1]) for line in LABELLED.split("\n")),
        "1,2,4,8,8\n,1,2,4,4\n,,1,2,2\n,,,1,1\n,,,,1",
    ],
)
def test_any_form_gives_the_same_weights(text, tmp_path):
    (tmp_path / "ahp.csv").write_text(text, newline="", encoding="utf-8")
    found = selector.ahp(tmp_path / "ahp.csv")
    assert (found.discipline, list(found.weights.values())) == ("bowling", pytest.approx(SHARES))


def test_a_workbook(tmp_path):
    pd.DataFrame([[a / b for b in SHARES] for a in SHARES], NAMES, NAMES).to_excel(tmp_path / "ahp.xlsx")
    assert list(selector.ahp(tmp_path / "ahp.xlsx").weights.values()) == pytest.approx(SHARES)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (BARE.replace("1/2,1,2,4,4", "2,1,2,4,4"), "overs against innings must be the reciprocal"),
        (BARE.replace("1/2,1,2,4,4", "02-Jan,1,2,4,4"), "row 2: '02-Jan'.*date"),
        (BARE.replace("1,2,4,8,8", "1,2,4,8,80"), "from 1/9 to 9"),
        (BARE.replace("1/2,1,2,4,4", "1/0,1,2,4,4"), "row 2"),
        (LABELLED.replace("Hauls", "Catches"), "must be headed overs"),
        ("1,2\n0.5,1", "This is 2 by 2"),
        ("\n".join(ROWS[:4]), "square"),
        ("name,role\nA,batter", "no rows of numbers"),
    ],
)
def test_a_fault_is_named(text, said, tmp_path):
    (tmp_path / "ahp.csv").write_text(text)
    with pytest.raises(selector.SelectorError, match=said):
        selector.ahp(tmp_path / "ahp.csv")
