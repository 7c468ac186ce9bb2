"""Running `selector web` and driving it as a user would, for the tests and the benchmark."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
BUSY = "[aria-busy=true]:not(.hidden *), .working:not(.hidden)"
PATIENCE = 60_000  # milliseconds: a new install compiles its kernels on the first page


@contextmanager
def running(folder, *options):
    """The app, with its data, its working folder, its temporary files and its errors under `folder`."""
    places = SimpleNamespace(**{name: folder / name for name in ("home", "cwd", "tmp")}, errors=folder / "errors.txt")
    for place in (places.cwd, places.tmp):
        place.mkdir(parents=True, exist_ok=True)
    # NiceGUI behaves differently if it thinks that it is under test.
    settings = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    settings |= {"SELECTOR_HOME": str(places.home), "TMPDIR": str(places.tmp)}
    command = [sys.executable, "-m", "selector", "web", "--no-browser", "--port", "0", *options]
    with (
        places.errors.open("w") as errors,
        subprocess.Popen(
            command, cwd=places.cwd, env=settings, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as app,
    ):
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)", app.stdout.readline())
            assert address, places.errors.read_text()
            yield SimpleNamespace(url=address[0], port=int(address[1]), process=app, **vars(places))
        finally:
            app.send_signal(signal.SIGINT)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def settle(page):
    """Wait for the work on the page, and its charts."""
    page.wait_for_function("busy => !document.querySelector(busy)", arg=BUSY)


@contextmanager
def lagging(page):
    """Hold back all that the server sends until the block ends, as a busy machine might."""
    page.evaluate("() => { window.held = []; socket.onevent = (packet) => held.push(packet); }")
    yield
    page.evaluate("() => { delete socket.onevent; held.forEach((packet) => socket.onevent(packet)); }")


def text_field(page, label):
    return page.get_by_label(label, exact=True).and_(page.locator("input"))


def type_into(page, label, typed):
    """Click and type, as a user must. Playwright's `fill` would also try a field that is behind a dialog."""
    text_field(page, label).click()
    page.keyboard.type(typed)


def search_box(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def offers(page, label, typed):
    """Type into a search box, and give the options that answer the whole text."""
    search_box(page, label).click()
    search_box(page, label).clear()
    search_box(page, label).fill(typed)
    answer = page.locator(f"[role=listbox][data-for={json.dumps(typed, ensure_ascii=False)}]")
    answer.wait_for(state="attached")
    return answer.get_by_role("option")


def mark(page, label, typed):
    """Type into a search box until an option is marked, which Enter would choose."""
    offers(page, label, typed).and_(page.locator("[aria-selected=true]")).wait_for()


def choose(page, label, typed):
    mark(page, label, typed)
    page.keyboard.press("Enter")
    page.locator(".q-menu").wait_for(state="detached")


def select(page, label, option):
    """From a list that is too short to need typing."""
    page.locator(".q-select", has=page.get_by_text(label, exact=True)).click()
    page.get_by_role("option", name=option, exact=True).click()
    page.locator(".q-menu").wait_for(state="detached")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def figure(page, label):
    return page.get_by_role("group", name=label, exact=True).locator(".figure")


def order(page):
    return page.locator(".order .name")


def upload(page, *paths):
    with page.expect_file_chooser() as asked:
        press(page, "Choose sheets, or drop them here")
    asked.value.set_files(paths)


def download(page, label):
    with page.expect_download() as saved:
        page.get_by_role("button", name=label, exact=True).first.click()
    return saved.value
