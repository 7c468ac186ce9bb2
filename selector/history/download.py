"""Fetching one file, from an address or a path.

httpx2 takes its proxy (HTTP or SOCKS) and its certificates from the system, as an office network needs.
"""

from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from selector.errors import SelectorError
from selector.history.progress import report

LARGEST_DOWNLOAD = 2**30
PATIENCE = 30.0  # seconds without a byte


class FetchError(SelectorError):
    """A file could not be found or downloaded."""


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def _explanation(error: Exception) -> str:
    if isinstance(error, httpx2.TimeoutException):
        return f"the server was silent for {PATIENCE:g} seconds. Try again later"
    if isinstance(error, httpx2.RemoteProtocolError | httpx2.ReadError):
        return f"the connection was cut off ({str(error).rstrip('.')}). Try again"
    if isinstance(error, httpx2.ProxyError):
        return f"the proxy refused ({str(error).rstrip('.')}). Check HTTPS_PROXY, ALL_PROXY or the system's settings"
    if isinstance(error, httpx2.ConnectError):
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
        with httpx2.stream("GET", source, follow_redirects=True, timeout=PATIENCE) as reply, path.open("wb") as file:
            if reply.status_code != httpx2.codes.OK:
                status = f"{reply.status_code} {httpx2.codes.get_reason_phrase(reply.status_code)}".strip()
                raise FetchError(f"Could not download {source}: the server said {status}.")
            size = int(reply.headers.get("content-length", 0))
            for chunk in reply.iter_bytes():
                file.write(chunk)
                if max(size, file.tell()) > LARGEST_DOWNLOAD:
                    raise FetchError(f"Refusing {source}: it is larger than {LARGEST_DOWNLOAD >> 30} GB.")
                report(f"Downloading {path.name}", reply.num_bytes_downloaded, size or None)
        with path.open("rb") as saved:
            if saved.read(100).lstrip().startswith(b"<"):
                raise FetchError(f"Could not download {source}: the server sent a web page instead. Try again later.")
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        raise FetchError(f"Could not download {source}: {_explanation(error)}.") from error
    return path
