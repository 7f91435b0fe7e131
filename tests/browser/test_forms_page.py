"""Projecting a word and correcting a paradigm, in a real browser."""

from itertools import product

from playwright.sync_api import expect

from core.io.files import File
from kinword.lexicon.importing import import_files
from tests.support.cognate_loop import go_to, settle
from tests.support.invented_forms import MISSING, cognate, load_sisters, rows, tsv
from tests.support.scenario import uploaders


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).press("Enter")


def add_paradigms(page, name, text):
    upload = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    with page.expect_response(lambda response: "upload_file" in response.url):
        uploaders(page).set_input_files(upload)
    expect(page.get_by_text(name)).to_be_visible()
    page.get_by_role("button", name="Add the files").click()


def test_project_then_correct_a_cell_and_find_it_after_a_restart(store, app, page):
    load_sisters(store)
    many = ["".join(syllables) for syllables in product(["ka", "lo", "mu", "sa", "ro"], repeat=4)]
    import_files(store, [File("many.tsv", "\n".join(["word", *many]).encode())], "sme")
    page.goto(app.start().url("forms?a=sme&b=sms"))
    expect(page.get_by_text("Learned from 40 confirmed pairs")).to_be_visible()
    enter(page, "North Sami word", MISSING)
    expect(page.get_by_text(f"*{cognate(MISSING)}", exact=True)).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Add to the dictionary").first.click()
    expect(page.get_by_text(f"Added {cognate(MISSING)}, marked as predicted")).to_be_visible()

    page.get_by_role("tab", name="Gaps").click()
    page.get_by_role("button", name="Find the gaps").click()
    expect(page.get_by_text("gaps, surest first")).to_contain_text("The first 500 are shown")
    enter(page, "Only words that begin with", "kalo")
    expect(page.get_by_text("gaps, surest first")).not_to_contain_text("The first")
    page.get_by_role("button", name="Train again").click()
    expect(page.get_by_text("This list is the earlier model")).to_be_visible()

    page.get_by_role("tab", name="Paradigm files").click()
    page.get_by_placeholder("A code or a name").fill("sme")
    add_paradigms(page, "nouns.tsv", tsv(rows()))
    expect(page.get_by_text("nouns.tsv (North Sami, 64 forms)", exact=True)).to_be_visible()

    settle(page)
    add_paradigms(page, "letter.txt", "Dear Aili\nThe forms will follow\n")
    refusal = page.get_by_test_id("stAlertContentError")
    expect(refusal).to_contain_text("letter.txt")
    settle(page)
    expect(page.get_by_placeholder("A code or a name")).to_have_value("sme")
    for control in ("Add the files", "Remove this file"):
        expect(page.get_by_role("button", name=control)).to_be_visible()
    go_to(page, "Backup")
    expect(page.get_by_role("button", name="Make a backup")).to_be_visible()
    expect(refusal).to_be_hidden()
    go_to(page, "Forms")

    page.get_by_role("tab", name="Paradigms", exact=True).click()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_text("Learned from 64 forms")).to_be_visible()
    enter(page, "Word", "tappo")
    expect(page.locator(".paradigm")).to_contain_text("*tapolossa")
    settle(page)
    enter(page, "Right form", "<b>tappõ</b>")
    expect(page.locator("td.corrected")).to_contain_text("<b>tappõ</b>")

    address = page.url
    app.kill()
    app.start()
    page.goto(address)
    expect(page.locator("td.corrected")).to_contain_text("<b>tappõ</b>")
    expect(page.get_by_text("corrections have changed since")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="TSV").click()
    lines = download.value.path().read_text("utf-8").splitlines()
    assert lines[1] == "tappo\t<b>tappõ</b>\tN;NOM;SG\tcorrected\t1.0"
    assert {line.split("\t")[3] for line in lines[2:]} <= {"predicted", "doubtful"}
