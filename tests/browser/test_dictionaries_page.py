from playwright.sync_api import expect

from core.io.files import File
from db.lexicon import words
from kinword.lexicon.importing import import_files


def test_preview_import_merge_and_remove(app, page, store):
    import_files(store, [File("first.tsv", b"word\nkala\n")], "fin")
    page.goto(app.start().url("dictionaries?tab=Import+files"))
    table = "word;pos;note\nguolli;N;*fish*\nguolle;N;<b>catch</b>\n???;N;x\n"
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": table.encode()}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("a file does not say")).to_be_visible()

    choices = (("Language of the words", "North Sami (sme)", 2), ("note", "Gloss", 1))
    for box, option, doubts in choices:
        page.get_by_role("combobox", name=box).click()
        page.keyboard.type(option[:5])
        page.get_by_role("option", name=option, exact=True).click()
        expect(page.get_by_role("tab", name=f"Skipped or doubtful ({doubts})")).to_be_visible()
    expect(page.locator("th", has_text="Gloss")).to_be_attached()
    assert not words.words(store, "sme")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(
        page.get_by_role("alert").or_(page.get_by_role("status")).get_by_text("2 entries")
    ).to_be_visible()

    page.goto(app.url("dictionaries?tab=Words&a=sme&find=guoll"))
    page.get_by_text("‘*fish*’").click()
    expect(page.get_by_text("Entries of guolli")).to_be_visible()
    page.get_by_text("‘<b>catch</b>’").click()
    page.get_by_role("button", name="Merge these 2 words").click()
    expect(page.get_by_text("‘*fish*; <b>catch</b>’")).to_be_visible()

    page.get_by_role("tab", name="Loaded").click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove mine.csv").click()
    expect(page.get_by_text("Removed mine.csv")).to_be_visible()
    assert not words.words(store, "sme")
