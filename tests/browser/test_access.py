import http.client
import re
from socket import gethostname

import pytest
from playwright.sync_api import expect

from kinword.access import Access
from tests.support.file_server import file_server
from tests.support.proxy import proxy_to
from tests.support.running_app import wait_until

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "a2lud29yZC10ZXN0LWtleQ==",
}


def printed_address(app):
    log = app.log.read_text()
    return "URL:" in log and log


def status(app, path, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", app.port)
    connection.request("GET", path, headers=headers or {})
    return connection.getresponse().status


@pytest.mark.parametrize(
    ("address", "is_open"),
    [("127.0.0.1", True), ("localhost", True), ("::1", True), ("0.0.0.0", False), ("", False)],
)
def test_only_loopback_needs_no_token(tmp_path, address, is_open):
    assert Access.for_address(address, tmp_path).open_to_this_machine is is_open


def test_the_token_is_private_and_outlasts_a_restart(tmp_path):
    first, second = (Access.for_address("0.0.0.0", tmp_path) for _ in range(2))
    assert first.token == second.token
    assert (tmp_path / "access-token").stat().st_mode & 0o077 == 0


def test_an_emptied_token_file_gives_a_new_token(tmp_path):
    (tmp_path / "access-token").write_text("\n")
    assert Access.for_address("0.0.0.0", tmp_path).token


def test_loopback_is_closed_to_other_sites_and_names(app, page, monkeypatch):
    with file_server() as other:
        for name in ("http_proxy", "https_proxy"):  # Any outside request would come here instead.
            monkeypatch.setenv(name, other.url)
        app.start()
        assert status(app, "/") == 200
        assert status(app, "/", {"Host": "elsewhere.example"}) == 401
        assert status(app, "/_stcore/stream", SOCKET | {"Origin": app.url()[:-1]}) == 101
        for origin in (other.url, "http://localhost", "https://elsewhere.example", "null"):
            assert status(app, "/_stcore/stream", SOCKET | {"Origin": origin}) == 403
            assert status(app, "/", {"Origin": origin}) == 403
        assert other.paths == []

        other.files["/page"] = f'<!doctype html><iframe src="{app.url("backup")}">'.encode()
        with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            page.goto(f"{other.url}/page")


def test_behind_a_proxy_the_token_is_asked_for_and_no_other_site_is_contacted(app, browser):
    app.start()
    for rewrites_host in (False, True):
        with proxy_to(app.port, rewrites_host=rewrites_host) as url, browser.new_page() as page:
            elsewhere = []
            page.route(
                lambda address, url=url: not address.startswith(url),
                lambda route, seen=elsewhere: (seen.append(route.request.url), route.abort()),
            )
            page.goto(f"{url}/backup")
            page.get_by_label("Access token").fill((app.home / "access-token").read_text())
            page.get_by_role("button", name="Open").click()
            expect(page.get_by_role("button", name="Make a backup")).to_be_visible()
            assert elsewhere == []


def test_on_another_address_pages_sockets_and_downloads_need_the_token(app, page):
    app.start("--host", "0.0.0.0")
    token = re.search(r"Access token: (\S+)", app.log.read_text())[1]
    assert f"URL: http://{gethostname()}:{app.port}" in wait_until(lambda: printed_address(app))
    assert [status(app, path) for path in ("/", "/review", "/media/a.zip")] == [401] * 3
    assert status(app, "/_stcore/stream", SOCKET) == 403
    assert status(app, "/_stcore/health") == 200

    page.goto(app.url("backup"))
    for attempt in ("wrong", token):
        page.get_by_label("Access token").fill(attempt)
        page.get_by_role("button", name="Open").click()
    page.get_by_role("button", name="Make a backup").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.path().read_bytes().startswith(b"PK")
    assert status(app, download.value.url.removeprefix(app.url()[:-1])) == 401

    page.locator("input[type=file]").set_input_files(
        {
            "name": "saved.zip",
            "mimeType": "application/zip",
            "buffer": download.value.path().read_bytes(),
        }
    )
    expect(page.get_by_role("button", name="Restore")).to_have_count(2)
    page.get_by_role("button", name="Restore").first.click()
    page.get_by_role("button", name="Restore this backup").click()
    expect(page.get_by_text("Restored: saved.zip")).to_be_visible()

    page.goto(app.url("review"))
    expect(page.get_by_text("Enter your name in the sidebar")).to_be_visible()
