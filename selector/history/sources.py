"""Where an update's files come from: Cricsheet's site, a copy of it, a zip or a folder."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from selector.history.download import FetchError, fetch, is_url
from selector.history.ingest import WHOLE_COPY

CRICSHEET = "https://cricsheet.org"
ATTRIBUTES = "https://raw.githubusercontent.com/robjhyndman/cricketdata/master/data/player_meta.rda"
EVERYTHING, RECENT = f"downloads/{WHOLE_COPY}", "downloads/recently_added_30_json.zip"
RECENT_SPAN = timedelta(days=28)  # the recent file covers 30 days; two spare allow for the site's delay


def is_site(source: str) -> bool:
    """Whether the source is laid out like Cricsheet's site, and so has a register."""
    if is_url(source):
        return not urlsplit(source).path.lower().endswith(".zip")
    return any(Path(source).expanduser().glob("downloads/*_json.zip"))


def within(site: str, file: str) -> str:
    return f"{site.rstrip('/')}/{file}"


@dataclass(frozen=True)
class Fetched:
    """The local files that a source gave, and when each site was last downloaded whole."""

    paths: list[Path]
    full_downloads: dict[str, str]
    origin: str  # one name for the source, if it is a copy of all Cricsheet's matches; else empty


def fetch_matches(source: str, full_downloads: dict[str, str], full: bool, scratch: Path) -> Fetched:
    """The zips or folders to read. A site fetched whole in the last four weeks gives only its recent file."""
    if not is_site(source) or not is_url(source):
        local = Path(source).expanduser()
        paths = sorted(local.glob("downloads/*_json.zip")) if is_site(source) else [fetch(source, scratch)]
        origin = source if is_url(source) else str(local.resolve())
        return Fetched(paths, full_downloads, origin if any(path.name == WHOLE_COPY for path in paths) else "")
    site, now = source.rstrip("/"), datetime.now(UTC)
    if not full and site in full_downloads and now - datetime.fromisoformat(full_downloads[site]) < RECENT_SPAN:
        try:
            return Fetched([fetch(within(site, RECENT), scratch)], full_downloads, site)
        except FetchError:
            pass  # a mirror may hold only the full file
    return Fetched([fetch(within(site, EVERYTHING), scratch)], full_downloads | {site: now.isoformat()}, site)
