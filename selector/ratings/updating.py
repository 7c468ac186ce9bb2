"""Bringing the history up to date, and the model with it."""

import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import pandas as pd

from selector.cricket.formats import Gender
from selector.errors import SelectorError
from selector.history import catalogue, sources, store
from selector.history.download import fetch
from selector.history.files import cause
from selector.history.ingest import Intake, read_table
from selector.history.register import read_attributes, read_register
from selector.history.store import Store
from selector.ratings import loading

LOSSES = {
    "register": "Without the register, players who are new to the model keep their scorecard names.",
    "attributes": "Without the attribute table, new players' styles and countries are inferred from the matches.",
}


@dataclass(frozen=True)
class Coverage:
    """How far the model's data runs in one competition."""

    competition: str
    gender: Gender
    data_to: date


@dataclass(frozen=True)
class Update:
    matches: int  # now in the history
    new: int
    revised: int
    withdrawn: int  # by Cricsheet, and so dropped
    skipped: int  # files in these sources that were not stored
    skipped_by_reason: dict[str, int]
    corrupt: dict[str, str]  # match -> its fault
    as_of: date  # the day of the history's latest match; with no history, of the built-in model's
    refitted: bool
    only: bool  # whether answers rest on the history alone
    model_matches: int  # that answers now rest on
    coverage: tuple[Coverage, ...]  # the latest first
    notes: tuple[str, ...]


def update_history(given: list[str], attributes: str, *, full: bool, refit: bool, only: bool, reset: bool) -> Update:
    """Reads the `given` sources into a draft, which replaces the history and the model only if all goes well."""
    if reset and not given and (attributes or full or refit or only):
        raise SelectorError("A reset goes back to the built-in model. To start a new history as well, give its source.")
    try:
        with store.drafting(afresh=reset) as draft, tempfile.TemporaryDirectory(dir=draft.folder) as scratch:
            previous = None if reset else store.current()
            if reset and not given:
                store.withdraw()
                return _summary(Intake(None), None, refitted=False, notes=[])
            if not given and not (only and previous):
                given, attributes = [sources.CRICSHEET], attributes or sources.ATTRIBUTES
            draft = replace(draft, only=only or draft.only)
            return _update(previous, draft, given, attributes, Path(scratch), full, refit)
    except OSError as error:
        raise SelectorError(
            f"The update failed, and nothing was changed: {cause(error)}."
            f" It needs room and the right to write in {store.home()}; SELECTOR_HOME chooses another folder."
        ) from error


def _update(
    previous: Store | None, draft: Store, given: list[str], attributes: str, scratch: Path, full: bool, refit: bool
) -> Update:
    intake, notes = Intake(previous), list[str]()
    draft = _read_matches(intake, draft, given, full, scratch, notes)
    sites = list(filter(sources.is_site, given))

    def register() -> pd.DataFrame:
        files = (sources.within(sites[0], f"register/{name}.csv") for name in ("people", "names"))
        return read_register(*(fetch(file, scratch) for file in files))

    extras = {
        "register": register if sites else None,
        "attributes": (lambda: read_attributes(fetch(attributes, scratch))) if attributes else None,
    }
    changed = [_refresh(name, read, previous, draft, notes) for name, read in extras.items()]
    if previous and previous.only == draft.only and not (refit or intake.changed or any(changed)):
        draft, refitted = replace(draft, edition=previous.edition), False
    else:
        intake.write(draft)
        if not read_table(draft, "balls").num_rows:
            raise SelectorError(f"No ball was bowled in any match in '{', '.join(given)}'.")
        loading.save_fitted(draft.model, [loading.fit_history(draft, gender) for gender in Gender])
        refitted = True
    intake.write_origins(draft)
    store.publish(draft)
    return _summary(intake, draft, refitted, notes)


def _read_matches(intake: Intake, draft: Store, given: list[str], full: bool, scratch: Path, notes: list[str]) -> Store:
    """Read each source into the intake. Returns the draft, with a record of what was fetched whole."""
    for number, source in enumerate(given):
        (folder := scratch / str(number)).mkdir()
        fetched = sources.fetch_matches(source, draft.full_downloads, full, folder)
        for path in fetched.paths:
            intake.read(path, fetched.origin)
        draft = replace(draft, full_downloads=fetched.full_downloads)
    if not intake.matches:
        reasons = [f"{match}: {fault}" for match, fault in intake.corrupt.items()] or intake.skipped
        raise SelectorError(f"No match in '{', '.join(given)}' can be used ({'; '.join(list(reasons)[:5])}).")
    missing = {match for origin in intake.whole_copies for match in intake.missing_from(origin)} if full else set()
    if 2 * len(missing) > intake.matches:
        notes.append(
            f"The source lacks {len(missing):,} of your matches. That is too many to be withdrawn, so they stay."
        )
    else:
        intake.withdrawn = missing
    return replace(
        draft, complete_to=max(filter(None, (draft.complete_to, *intake.whole_copies.values())), default=None)
    )


def _summary(intake: Intake, stored: Store | None, refitted: bool, notes: list[str]) -> Update:
    models = list(filter(None, map(loading.find_model, Gender)))
    coverage = [
        Coverage(catalogue.competition(key).name, model.gender, model.data_to(key))
        for model in models
        for key in sorted(set(model.totals.periods.competition.tolist()))
    ]
    days = read_table(stored, "matches")["date"].to_pylist() if stored else [model.as_of for model in models]
    return Update(
        matches=intake.matches,
        new=intake.new,
        revised=intake.revised,
        withdrawn=len(intake.withdrawn),
        skipped=sum(intake.skipped.values()),
        skipped_by_reason=intake.skipped,
        corrupt=intake.corrupt,
        as_of=max(days),
        refitted=refitted,
        only=bool(stored and stored.only),
        model_matches=sum(model.matches for model in models),
        coverage=tuple(sorted(coverage, key=lambda each: each.data_to, reverse=True)),
        notes=tuple(notes),
    )


def _refresh(
    name: str, read: Callable[[], pd.DataFrame] | None, previous: Store | None, draft: Store, notes: list[str]
) -> bool:
    """Put an optional table in the draft, the previous copy if no new one can be had. Says whether it changed."""
    old = previous.table(name) if previous and previous.table(name).exists() else None
    failure = ""
    if read:
        try:
            read().to_parquet(draft.table(name))
            return old is None or old.read_bytes() != draft.table(name).read_bytes()
        except SelectorError as error:
            failure = f"{error} "
    if old:
        shutil.copy(old, draft.table(name))
    if failure or not old:
        notes.append(failure + (f"The earlier copy of the {name} is kept." if old else LOSSES[name]))
    return False
