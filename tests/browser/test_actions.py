"""Every action, clicked twice, from a stale second tab, and around a reload."""

import pkgutil
from importlib import import_module

import pytest
from playwright.sync_api import expect

import kinword
from core.progress import finish
from db.store import Store
from kinword.actions import Action
from kinword.backups import restore_backup, write_backup
from tests.browser import scenarios
from tests.support.cognate_loop import settle
from tests.support.running_app import RunningApp, wait_until

SCENARIOS = [
    pytest.param(scenario, id=f"{module.name}-{scenario.action.__name__}")
    for module in pkgutil.iter_modules(scenarios.__path__)
    for scenario in import_module(f"{scenarios.__name__}.{module.name}").SCENARIOS
]


@pytest.fixture(scope="module")
def shared_app(tmp_path_factory, port):
    with RunningApp(tmp_path_factory.mktemp("actions") / "home", port) as app:
        yield app


@pytest.fixture
def store(shared_app, monkeypatch):
    """One app serves all scenarios. Each begins with the store of its first start."""
    home, first = shared_app.home, shared_app.home.with_name("first.zip")
    monkeypatch.setenv("KINWORD_HOME", str(home))
    monkeypatch.setenv("KINWORD_DATA", str(home.with_name("data")))
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    monkeypatch.setenv("KINWORD_MIRROR", "http://127.0.0.1:9")
    if shared_app.process is None:
        finish(write_backup(shared_app.start().home, first))
    finish(restore_backup(home, first))
    return Store.open(home)


def receipt(page, action):
    return page.locator(f".st-key-receipt-{action.__name__}")


def actions_below(base):
    for action in base.__subclasses__():
        if action.__module__.startswith("kinword.") and not action.__abstractmethods__:
            yield action
        yield from actions_below(action)


def test_every_action_has_a_scenario():
    for module in pkgutil.walk_packages(kinword.__path__, "kinword."):
        if module.name not in ("kinword.__main__", "kinword.worker"):
            import_module(module.name)
    covered = {a for param in SCENARIOS for s in param.values for a in (s.action, s.undone_by)}
    assert set(actions_below(Action)) <= covered


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_an_action_happens_once(scenario, store, shared_app, page):
    def state():
        return scenario.state(Store.open(store.home))

    address, stale_tab = shared_app.url(scenario.fill(store)), page.context.new_page()
    stale_tab.goto(address)
    stale_button = scenario.button(stale_tab)
    expect(stale_button).to_be_enabled()
    page.goto(address)
    button, before = scenario.button(page), state()

    button.dblclick(delay=60)
    expect(receipt(page, scenario.action).get_by_test_id("stAlertContentSuccess")).to_be_visible()
    settle(page)
    after = state()
    assert after != before

    page.reload()
    expect(receipt(page, scenario.action)).to_be_visible()
    if scenario.leaves_other_tabs:
        expect(stale_button).to_be_hidden()
    elif stale_button.is_visible() and stale_button.is_enabled():  # Some pages follow the store.
        stale_button.click()
        expect(
            stale_tab.get_by_text("Nothing was changed")
            .or_(stale_tab.get_by_text("has been restored"))
            .first
        ).to_be_visible()
    assert state() == after

    if scenario.undone_by:
        receipt(page, scenario.action).get_by_role("button", name="Undo").dblclick(delay=60)
        wait_until(lambda: state() == before)
        undone = receipt(page, scenario.undone_by)
        expect(undone.get_by_test_id("stAlertContentSuccess")).to_be_visible()
        expect(undone.get_by_role("button", name="Undo")).to_be_hidden()
        assert state() == before
    assert "Traceback" not in shared_app.log.read_text()
