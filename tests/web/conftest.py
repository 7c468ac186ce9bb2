import pytest

from tests.web import driving


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """One server on the default model, which must stop without a word and leave nothing behind."""
    pytest.importorskip("nicegui", reason="the web extra is not installed")
    with driving.running(tmp_path_factory.mktemp("web")) as app:
        yield app
    assert app.errors.read_text() == ""
    assert [*app.cwd.iterdir(), *app.tmp.iterdir()] == []


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    if not driving.CHROMIUM:
        pytest.skip("there is no chromium on the PATH")
    api.expect.set_options(timeout=driving.PATIENCE)
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def _window(browser, app):
    """Shared, so that the app's scripts are fetched once."""
    window = browser.new_context(base_url=app.url, viewport={"width": 1360, "height": 900})
    window.set_default_timeout(driving.PATIENCE)
    return window


@pytest.fixture
def page(_window, app):
    """A new tab, which must meet no script error and ask for nothing from outside."""
    page, requested, faults = _window.new_page(), [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield page
    page.close()
    assert [url for url in requested if not url.removeprefix("blob:").startswith((f"{app.url}/", "data:"))] == []
    assert faults == []
