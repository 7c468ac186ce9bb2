"""Newer formats, damaged and unwritable caches, and zips and servers that misbehave."""

import errno
import io
import socket
from datetime import date
from types import SimpleNamespace

import numpy as np
import pytest
from numba.core import caching

import selector
from selector.cricket.formats import Gender
from selector.history import archive, download, store
from selector.history.ingest import Intake
from selector.ratings import cache, loading, model
from solvers.jit import kernel
from tests import oversized
from tests.simulated import play, write_zip


def no_room(*_):
    raise OSError(errno.ENOSPC, "")


def test_a_newer_model_is_refused():
    np.savez(file := io.BytesIO(), version=model.FORMAT_VERSION + 1)
    with pytest.raises(selector.SelectorError, match="newer Selector"):
        model.read_model(file.getvalue(), Gender.MALE)


def test_a_fit_that_cannot_be_kept_or_read_back_still_answers(league, monkeypatch, caplog):
    fitted, made = loading.load_model(Gender.MALE), []

    def ask():
        return cache.cached(fitted, "Testing", (), lambda records: made.append(1) or len(records.matches))

    with monkeypatch.context() as full:
        full.setattr("os.fsync", no_room)
        full.setattr("selector.ratings.loading.model_of_history", lambda *_: fitted)
        assert [ask(), ask(), len(made)] == [480, 480, 1]
        assert loading.load_model(Gender.MALE, date(1987, 6, 5)) is fitted
    assert caplog.text.count("No space left") == 2
    before = set(store.current().folder.iterdir())
    cache._read_once.cache_clear(), ask()
    (file,) = set(store.current().folder.iterdir()) - before
    file.write_bytes(b"damaged")
    cache._read_once.cache_clear()
    assert [ask(), len(made)] == [480, 3]


@pytest.mark.parametrize("fault", ["no folder", "no room"])
def test_a_kernel_runs_where_numba_cannot_write(fault, monkeypatch, tmp_path):
    monkeypatch.setattr(caching.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._save_data", no_room)
    if fault == "no folder":
        monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", no_room)
    else:
        monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    assert kernel(lambda runs: runs + 1)(3) == 4


def test_a_silent_server_is_given_up(monkeypatch, tmp_path):
    monkeypatch.setattr(download, "PATIENCE", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(selector.SelectorError, match="was silent"):
        download.fetch(f"http://127.0.0.1:{silent.getsockname()[1]}/all.zip", tmp_path)


def test_a_zip_that_unpacks_to_far_more_than_matches_would_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_MATCH", oversized.MB)
    (tmp_path / "a.zip").write_bytes(oversized.zipped((f"{n}.json", oversized.spaces(1)) for n in range(3)))
    with pytest.raises(selector.SelectorError, match="more than the limit"):
        Intake(None).read(tmp_path / "a.zip")


def test_a_match_from_the_far_future_is_corrupt(tmp_path):
    (intake := Intake(None)).read(write_zip(tmp_path / "a.zip", {"1": play(0, date(2201, 1, 1))}))
    assert (intake.new, list(intake.corrupt)) == (0, ["1"])


def test_a_fixture_gives_way_to_its_match(tmp_path):
    match, intake = play(0, date(2022, 1, 1)), Intake(None)
    intake.read(write_zip(tmp_path / "a.zip", {"1": {"info": match["info"] | {"outcome": {}}}}))
    assert (intake.new, intake.skipped) == (0, {"not yet played": 1})
    intake.read(write_zip(tmp_path / "b.zip", {"1": match}))
    assert (intake.new, intake.skipped) == (1, {})
