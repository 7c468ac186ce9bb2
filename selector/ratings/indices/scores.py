"""The published measures as scores of everyone in the records, on the day after their last match."""

import numpy as np

from selector.cricket.arrays import Floats
from selector.cricket.formats import Format
from selector.history.records import Records
from selector.ratings.indices import measures

INDEX_DAYS = 730  # the "tournament" of the ranking index: every match of the format in this time


def ranking_index(records: Records, format: Format) -> Floats:
    figures = records.figures(format, days=INDEX_DAYS)
    columns = measures.ranking_index(figures, figures.sum())
    return np.column_stack([columns["batting_index"], columns["bowling_index"]])


def potential(records: Records, format: Format) -> Floats:
    figures = records.figures(format)
    parts = measures.career_score(figures), measures.recent_score(records.figures(format, last=measures.RECENT_MATCHES))
    best = (float(np.nanmax(part, initial=0)) for part in parts)
    return np.column_stack([measures.batter_score(*parts, *best), measures.bowler_score(figures)])


def barr_kantor_lemmer(records: Records, format: Format) -> Floats:
    figures = records.figures(format)
    return np.column_stack([measures.barr_kantor(figures, format), -measures.combined_bowling_rate(figures)])
