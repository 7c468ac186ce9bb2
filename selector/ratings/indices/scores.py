"""The published measures as scores of everyone in the records, on the day after their last match."""

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.history.records import Records
from selector.ratings.indices import measures

INDEX_DAYS = 730  # the "tournament" of the ranking index: every match of the format in this time


def ranking_index(records: Records, format: Format) -> Floats:
    own = records.figures(format, days=INDEX_DAYS)
    found = measures.ranking_index(own, own.sum())
    return np.column_stack([found["batting_index"], found["bowling_index"]])


def potential(records: Records, format: Format) -> Floats:
    own = records.figures(format)
    parts = measures.career_score(own), measures.recent_score(records.figures(format, last=measures.RECENT_MATCHES))
    best = (float(np.nanmax(part, initial=0)) for part in parts)
    return np.column_stack([measures.batter_score(*parts, *best), measures.bowler_score(own)])


def barr_kantor_lemmer(records: Records, format: Format) -> Floats:
    own = records.figures(format)
    return np.column_stack([measures.barr_kantor(own, format), -measures.combined_bowling_rate(own)])
