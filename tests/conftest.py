"""Fixtures for all tests: a real store, the command line, and the app in a real browser."""

import csv
import io
from dataclasses import dataclass

import pytest
from hypothesis import settings

from db.store import Store
from kinword.cli import main
from tests.support.running_app import RunningApp, chromium_profile, free_port

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """On a busy machine a redraw can take a click away. The summary names each second try."""
    for item in items:
        if "profile" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own store or downloads."""
    monkeypatch.setenv("KINWORD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("KINWORD_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("KINWORD_ENCODER", "none")
    return tmp_path / "home"


@pytest.fixture
def store(home):
    store = Store.open(home)
    yield store
    store.close()


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out), delimiter="\t"))


@pytest.fixture
def kinword(capsys):
    """Run a command in this process: `kinword("words", "sme").rows`."""

    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        result = Result(stop.value.code or 0, *capsys.readouterr())
        assert result.status == status, result.err
        return result

    return run


@pytest.fixture(scope="session")
def port():
    """The same for each test's app, since the browser caches scripts by their address."""
    return free_port()


@pytest.fixture(scope="session")
def profile():
    with chromium_profile() as profile:
        yield profile


@pytest.fixture
def browser(profile):
    """For a second user, in a private window."""
    return profile.browser


@pytest.fixture
def page(profile, port):
    """A tab that remembers nothing of other tests."""
    blank = profile.pages[0]
    yield profile.new_page()
    for tab in profile.pages[1:]:
        tab.close()
    profile.clear_cookies()
    stored = {"origin": f"http://127.0.0.1:{port}", "storageTypes": "local_storage"}
    profile.new_cdp_session(blank).send("Storage.clearDataForOrigin", stored)


@pytest.fixture
def app(home, port):
    """The app and its worker on the test's store. Fill the store, then call `app.start()`."""
    with RunningApp(home, port) as app:
        yield app
