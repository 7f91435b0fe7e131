from playwright.sync_api import expect

from db.lexicon import dictionaries
from db.store import Store
from kinword.backups import saved_backups
from tests.store.test_backups import damage
from tests.support.cognate_loop import settle
from tests.support.workbench import Workbench


def test_the_page_restores_once_and_the_app_leaves_a_damaged_store(app, store, home, page, kinword):
    bench = Workbench(store).load(["fin"])
    app.start()
    page.goto(app.url("backup"))
    page.get_by_role("button", name="Make a backup").click()
    expect(page.get_by_text("The backup is made")).to_be_visible()
    bench.load(["sme"])

    page.get_by_role("button", name="Restore").click()
    button = page.get_by_role("button", name="Restore this backup")
    button.hover()
    for _ in range(2):
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(800)
    expect(page.get_by_text("Restored: Backup")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The store before a restore")).to_have_count(1)
    settle(page)

    damage(store, "page")
    kinword("restore", saved_backups(home)[0].path)
    page.reload()
    page.get_by_role("button", name="Make a backup").click()
    expect(page.get_by_text("The backup is made")).to_be_visible()
    assert len(dictionaries.listings(Store.open(home))) == 2

    page.goto(app.url("export?format=Translations"))
    expect(page.get_by_text("No translation between these languages")).to_be_visible()
    assert "Traceback" not in app.log.read_text()
