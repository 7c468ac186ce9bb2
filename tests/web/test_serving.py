"""The server answers its own pages on this machine, and nobody else's. Every request here goes to it alone."""

import socket
from http.client import HTTPConnection

import pytest

from tests.serving import serving

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("web")]

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c2l4dGVlbiBieXRlcyB1cA==",
}
ELSEWHERE = "http://elsewhere.invalid"


def ask(app, path="/", method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", app.port)
    connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as response:
        connection.close()
        return response


def test_it_answers_only_to_its_own_names(app):
    statuses = {f"localhost:{app.port}": 200, f"elsewhere.invalid:{app.port}": 403, "127.0.0.1:1": 403}
    assert {host: ask(app, Host=host).status for host in statuses} == statuses
    rebound = f"elsewhere.invalid:{app.port}"
    assert ask(app, f"{SOCKET}websocket", Host=rebound, Origin=f"http://{rebound}", **UPGRADE).status == 403


@pytest.mark.parametrize("origin", [ELSEWHERE, "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused_on_every_channel(app, origin):
    assert ask(app, Origin=origin).status == 403
    assert ask(app, f"{SOCKET}polling", Origin=origin).status == 403
    assert ask(app, f"{SOCKET}polling", "POST", Origin=origin).status == 403
    assert ask(app, f"{SOCKET}websocket", Origin=origin, **UPGRADE).status == 403


def test_a_websocket_must_say_that_it_is_from_the_app(app):
    assert ask(app, f"{SOCKET}websocket", Origin=app.url, **UPGRADE).status == 101
    assert ask(app, f"{SOCKET}websocket", **UPGRADE).status == 403


def test_another_site_may_link_to_it_but_not_embed_it(app):
    assert ask(app, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document").status == 200
    for use in ("iframe", "script", "image", "empty"):
        assert ask(app, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest=use).status == 403
    page = ask(app)
    assert page.getheader("X-Frame-Options") == "DENY"
    assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(
        page.getheader("Content-Security-Policy").split("; ")
    )


def test_an_oversized_upload_is_refused_unread(app):
    assert ask(app, "/_nicegui/client/x/upload/1", "POST", Origin=app.url, Content_Length=str(10**9)).status == 413


def test_a_page_from_another_port_gets_no_frame_and_no_socket(browser, app, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe src="{app.url}/"></iframe>')
    opens = """address => new Promise(answer =>
        Object.assign(new WebSocket(address), {onopen: () => answer(true), onerror: () => answer(false)}))"""
    address = f"ws://127.0.0.1:{app.port}{SOCKET}websocket"
    with serving(tmp_path) as other, browser.new_page() as page:
        page.goto(other.url)
        assert page.frames[1].locator(".masthead, #app").count() == 0
        assert not page.evaluate(opens, address)
        page.goto(f"{app.url}/uncapped")
        assert page.evaluate(opens, address)


def test_a_taken_port_is_a_sentence(app, run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("web", "--no-browser", "--port", port := taken.getsockname()[1])
    assert done.status == 2 and f"Port {port} is in use" in done.err and "--port" in done.err
