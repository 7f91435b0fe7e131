import io

from openpyxl import Workbook
from playwright.sync_api import expect

from core.cognates.verdicts import Verdict
from core.io.files import File
from core.review.decisions import Decision
from db.lexicon import words
from db.review import decisions
from kinword.lexicon.importing import import_files
from tests.support.scenario import uploaders


def test_preview_import_merge_and_remove(app, page, store):
    import_files(store, [File("first.tsv", b"word\nkala\n")], "fin")
    page.goto(app.start().url("dictionaries?tab=Import+files"))
    table = "word;pos;note\nguolli;N;*fish*\nguolle;N;<b>catch</b>\n???;N;x\n"
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": table.encode()}
    uploaders(page).set_input_files(upload)
    expect(page.get_by_text("a file does not say")).to_be_visible()

    choices = (("Language of the words", "North Sami (sme)", 3), ("note", "Gloss", 1))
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
    expect(page.get_by_text("mine.csv is set aside")).to_be_visible()
    assert not words.words(store, "sme")


def test_pages_open_on_real_dictionaries_and_an_edition_asks(app, page, store):
    page.goto(app.start().url("forms"))
    expect(page.get_by_role("combobox", name="Compared with")).to_be_visible()
    expect(page.get_by_text("Projection needs")).to_be_visible()
    first = b"word\tgloss\nkel\tstring\nkel\ttongue\nkala\tfish\n"
    import_files(store, [File("veps.tsv", first)], "vep")
    import_files(store, [File("votic.tsv", b"word\tgloss\ntseeli\ttongue\n")], "vot")
    page.reload()
    expect(page.get_by_text("between Veps and Votic")).to_be_visible()

    pair = words.words(store, "vep")[0].id, words.words(store, "vot")[0].id
    decisions.record(store, [Decision(*pair, Verdict.COGNATE, "Reviewer")])
    page.goto(app.url("dictionaries?tab=Import+files"))
    second = b"word\tgloss\thomonym\nkel\tstring\t1\nkel\ttongue\t2\nkala\tfish\t\n"
    upload = {"name": "veps.tsv", "mimeType": "text/plain", "buffer": second}
    uploaders(page).set_input_files(upload)
    page.get_by_role("combobox", name="Which word is it now?").click()
    page.get_by_role("option", name="kel 2 ‘tongue’").click()
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.get_by_text("Import it all the same").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert list(decisions.standing(store)) == [(pair[1], words.words(store, "vep")[-1].id)]


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    uploaders(page).set_input_files(file)


def choose(page, box, option):
    page.get_by_role("combobox", name=box).click()
    page.keyboard.type(option[:5])
    page.get_by_role("option", name=option, exact=True).click()


def test_the_page_asks_about_the_encoding_and_the_sheets(app, page):
    page.goto(app.start().url("dictionaries?tab=Import+files"))
    upload(page, "old.csv", "lang;word;note\nsme;čáhci;x\n".encode("iso-8859-10"))
    page.get_by_text("Nordic and Sami").click()
    expect(page.get_by_text("Not read: column note").first).to_be_visible()
    expect(page.locator("td", has_text="čáhci").first).to_be_attached()

    workbook, stream = Workbook(), io.BytesIO()
    for row in (["Words of the fells"], [], ["Heard", "English"], ["muohta", "snow"]):
        workbook.active.append(row)
    workbook.create_sheet("Log").append(["Checked", "Monday"])
    workbook.save(stream)
    page.reload()
    upload(page, "fells.xlsx", stream.getvalue())
    choose(page, "Language of the words", "North Sami (sme)")
    expect(page.get_by_text("Choose the column that holds the words.")).to_be_visible()
    choose(page, "Heard", "Word")
    expect(page.get_by_role("tab", name="Entries (1)")).to_be_visible()
    expect(page.get_by_text("sheet Log").first).to_be_visible()
