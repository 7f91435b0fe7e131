"""The published HTML file, opened from the disk."""

from playwright.sync_api import expect

from kinword.export.exporting import ExportOptions, export
from kinword.export.formats import ExportFormat
from tests.support.whole_etymon import save_fish
from tests.support.workbench import Workbench


def test_search_ignores_diacritics_and_puts_whole_words_first(store, browser, tmp_path):
    bench = Workbench(store).load()
    save_fish(bench)
    bench.decide("sme jiekŋamearra", "sms jiõŋŋ")
    bench.decide("sme mearra", "fin meri")
    export(store, ExportFormat.HTML, path := tmp_path / "out.html", ExportOptions(head="sme"))
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        shown = page.locator(".headword:visible")
        for typed, headwords in {
            "kuell": ["guolli"],
            "KUẸ’LL": ["guolli"],
            "jionn": ["jiekŋamearra"],
            "mearra": ["mearra", "jiekŋamearra"],
            "polar sea": ["jiekŋamearra"],
            "finnish": [],
            "": ["guolli", "jiekŋamearra", "mearra"],
        }.items():
            page.get_by_role("searchbox").fill(typed)
            expect(shown).to_have_text(headwords)
