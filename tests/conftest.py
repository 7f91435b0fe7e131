"""Fixtures for all tests: a real store, the command line, and the app in a real browser."""

import csv
import io
from dataclasses import dataclass

import pytest
from hypothesis import settings

from db.store import Store
from kinword.cli import main
from tests.support.running_app import PATIENCE_SECONDS, RunningApp, chromium

settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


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
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context.new_page()


@pytest.fixture
def app(home):
    """The app and its worker on the test's store. Fill the store, then call `app.start()`."""
    with RunningApp(home) as app:
        yield app
