"""Where an update's files come from: Cricsheet's site, a copy of it, a zip or a folder."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from selector.cricket.errors import SelectorError
from selector.history.progress import report

CRICSHEET = "https://cricsheet.org"
ATTRIBUTES = "https://raw.githubusercontent.com/robjhyndman/cricketdata/master/data/player_meta.rda"
EVERYTHING, RECENT = "downloads/all_json.zip", "downloads/recently_added_30_json.zip"
RECENT_SPAN = timedelta(days=28)  # the recent file covers 30 days; two spare allow for the site's delay
LARGEST_DOWNLOAD = 2**30
PATIENCE = 30.0  # seconds without a byte


class FetchError(SelectorError):
    """A file could not be had."""


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def is_site(source: str) -> bool:
    """Whether the source is laid out like Cricsheet's site, and so has a register."""
    if is_url(source):
        return not urlsplit(source).path.lower().endswith(".zip")
    return any(Path(source).expanduser().glob("downloads/*_json.zip"))


def within(site: str, file: str) -> str:
    return f"{site.rstrip('/')}/{file}"


def _fault(error: Exception) -> str:
    if isinstance(error, httpx.TimeoutException):
        return f"the server was silent for {PATIENCE:g} seconds. Try again later"
    if isinstance(error, httpx.RemoteProtocolError | httpx.ReadError):
        return f"the connection was cut off ({str(error).rstrip('.')}). Try again"
    if isinstance(error, httpx.ConnectError):
        return f"there is no connection ({error}). Check the address and the network"
    return str(error).rstrip(".")


def fetch(source: str, scratch: Path) -> Path:
    """The local path of a file, downloaded into `scratch` if `source` is a URL."""
    if not is_url(source):
        if not Path(source).expanduser().exists():
            raise FetchError(f"There is no file or folder '{source}'.")
        return Path(source).expanduser()
    try:
        path = scratch / (Path(urlsplit(source).path).name.strip(".") or "download")
        with httpx.stream("GET", source, follow_redirects=True, timeout=PATIENCE) as reply, path.open("wb") as file:
            if reply.status_code != httpx.codes.OK:
                said = f"{reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}".strip()
                raise FetchError(f"Could not download {source}: the server said {said}.")
            size = int(reply.headers.get("content-length", 0))
            for chunk in reply.iter_bytes():
                file.write(chunk)
                if max(size, file.tell()) > LARGEST_DOWNLOAD:
                    raise FetchError(f"Refusing {source}: it is larger than {LARGEST_DOWNLOAD >> 30} GB.")
                report(f"Downloading {path.name}", reply.num_bytes_downloaded, size or None)
        with path.open("rb") as saved:
            if saved.read(100).lstrip().startswith(b"<"):
                raise FetchError(f"Could not download {source}: the server sent a web page instead. Try again later.")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise FetchError(f"Could not download {source}: {_fault(error)}.") from error
    return path


@dataclass(frozen=True)
class Fetched:
    paths: list[Path]
    full_downloads: dict[str, str]


def fetch_matches(source: str, full_downloads: dict[str, str], full: bool, scratch: Path) -> Fetched:
    """The zips or folders to read. A site fetched whole in the last four weeks gives only its recent file."""
    if not is_site(source):
        return Fetched([fetch(source, scratch)], full_downloads)
    if not is_url(source):
        downloads = Path(source).expanduser() / "downloads"
        return Fetched(sorted(downloads.glob("*_json.zip")), full_downloads)
    site, now = source.rstrip("/"), datetime.now(UTC)
    if not full and site in full_downloads and now - datetime.fromisoformat(full_downloads[site]) < RECENT_SPAN:
        try:
            return Fetched([fetch(within(site, RECENT), scratch)], full_downloads)
        except FetchError:
            pass  # a mirror may hold only the full file
    return Fetched([fetch(within(site, EVERYTHING), scratch)], full_downloads | {site: now.isoformat()})
