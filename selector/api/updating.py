"""Bringing the match history and the model up to date."""

from collections.abc import Sequence
from pathlib import Path

from selector.checking import public
from selector.ratings.updating import Update, update_history


@public
def update(
    source: str | Path | Sequence[str | Path] | None = None,
    attributes: str | Path | None = None,
    *,
    full: bool = False,
    refit: bool = False,
    only: bool = False,
    reset: bool = False,
) -> Update:
    """Add new and revised matches to the history, and what they show to the model. A failure changes nothing.

    Args:
        source: One or more of: a zip, a folder of match files, or a folder or URL laid out like Cricsheet's site, which
            is the default. If it is given, no other address is contacted. Without it, `only` and `reset` download
            nothing that they do not need.
        attributes: The path or URL of player_meta.rda.
        full: Fetch all of a site's matches even if it was read lately, and drop any that it has withdrawn.
        refit: Refit the model even if nothing has changed.
        only: Rest answers on the history alone, without the built-in model, from now until a `reset`.
        reset: Forget the history, and go back to the built-in model.
    """
    sources = [str(each) for each in ([source] if isinstance(source, str | Path) else source or ())]
    return update_history(sources, str(attributes or ""), full=full, refit=refit, only=only, reset=reset)
