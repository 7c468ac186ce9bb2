"""What is inferred from the match records, before any correction, against other sources.

    python benchmarks/inference.py SQUADS.csv

It needs a history with the attribute table, and an IPL 2025 squad list with Name, Team, Keeper and Overseas columns.
"""

import sys
from datetime import date

import pandas as pd
from sklearn.model_selection import KFold

from selector.cricket.formats import Gender
from selector.evaluation.tuning import style_classifier, style_labels
from selector.history import catalogue, store
from selector.history.records import load_records
from selector.history.styles import style_clues
from selector.history.survey import inferred_facts
from selector.identity.names import person_fit
from selector.identity.resolver import best_fits
from selector.ratings.loading import load_model

CUTOFF = date(2026, 1, 1)  # the squad list and the baselines know of no later match

# The list's spellings that fit no scorecard name; model-labelled.
SPELLINGS = {
    "Kumar Karthikeya Singh": "K Kartikeya",
    "Maheesh Thekshana": "M Theekshana",
    "Mohd. Arshad Khan": "Arshad Khan",
    "N Tilak Varma": "Tilak Varma",
    "Shahbaz Ahamad": "Shahbaz Ahmed",
    "Trent Bolt": "TA Boult",
    "Venkata Satyanarayana Penmetsa": "PVSN Raju",
}


def style_score(records):
    """Bowlers of 300 balls, each judged by a classifier that was trained without him."""
    known, spin = style_labels(records, 60)
    clues, judged = style_clues(records)[known], style_labels(records, 300)[0][known]
    right = 0
    for train, test in KFold(10, shuffle=True, random_state=0).split(clues):
        guess = style_classifier().fit(clues.iloc[train], spin[train]).predict(clues.iloc[test])
        right += ((guess == spin[test]) & judged[test]).sum()
    return int(right), int(judged.sum())


def squad_scores(records, squads):
    """Those in the list who played in IPL 2025, and whose name fits just one player of their team."""
    facts = inferred_facts(records)
    sheet = records.appearances.query("competition == 'ipl' and date >= '2025'").drop_duplicates("player")
    directory = load_model(records.gender).directory  # for the players' names alone
    teams = {short: name for name in set(sheet["team"]) for short in catalogue.other_names("teams", name)}
    overseas, keeper = [], []
    for row in squads.itertuples():
        team = sheet[sheet["team"] == teams.get(row.Team)]
        entries = directory.entries(map(directory.people.row, records.players[team["player"]]))
        if len(found := best_fits(SPELLINGS.get(row.Name, row.Name), entries, person_fit)[1]) == 1:
            own = facts.loc[found[0].id]
            overseas.append((own["country"] != "India") == (row.Overseas == "Y"))
            keeper.append(own["keeper"] == (row.Keeper == "Y"))
    return {"overseas": (sum(overseas), len(overseas)), "keeper": (sum(keeper), len(keeper))}


def inference_scores(records, squads):
    """Each measure's number right and number judged, from each gender's records."""
    return {f"{gender} style": style_score(records[gender]) for gender in Gender} | squad_scores(
        records[Gender.MALE], squads
    )


if __name__ == "__main__":
    history = {gender: load_records(store.required("This benchmark"), gender, CUTOFF) for gender in Gender}
    for measure, (right, judged) in inference_scores(history, pd.read_csv(sys.argv[1])).items():
        print(f"{measure}: {right} of {judged}, {right / judged:.1%}")
