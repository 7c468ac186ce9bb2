"""Safe writes, with stand-ins for what macOS and Windows do otherwise."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import selector
from selector.history.files import destination, flush, replacing, saving


def test_a_draft_is_an_ordinary_file_of_the_same_folder(tmp_path):
    """So on Windows it inherits that folder's access list."""
    (ordinary := tmp_path / "ordinary.csv").touch()
    with replacing(path := tmp_path / "side.csv") as draft:
        assert (draft.parent, draft.suffix, path.exists()) == (tmp_path, ".csv", False)
        draft.write_text("new")
    assert (path.read_text(), path.stat().st_mode) == ("new", ordinary.stat().st_mode)
    assert set(tmp_path.iterdir()) == {ordinary, path}


def test_the_draft_of_a_private_file_is_private(tmp_path):
    (path := tmp_path / "bids.csv").touch(0o600)
    with saving(path, overwrite=True) as draft:
        assert draft.stat().st_mode == path.stat().st_mode


def test_a_file_that_another_program_holds_open_is_kept(tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    (path := tmp_path / "side.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", in_use)
    with pytest.raises(selector.SelectorError, match="has it open, close it"), saving(path, overwrite=True) as draft:
        draft.write_text("new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_loop_of_links_is_refused(tmp_path):
    (path := tmp_path / "side.csv").symlink_to(path)
    with pytest.raises(selector.SelectorError, match=os.strerror(errno.ELOOP)):
        destination(path, overwrite=True)


@pytest.mark.parametrize("offered", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, offered):
    def fcntl(_, request):
        calls.append(request)
        if not offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    calls = []
    (path := tmp_path / "side.csv").touch()
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        macos.setattr("selector.history.files.fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
        macos.setattr(os, "fsync", lambda _: calls.append("fsync"))
        flush(path)
    assert calls == ["fsync", "full"]
