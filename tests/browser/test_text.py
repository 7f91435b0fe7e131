from playwright.sync_api import expect

from core.io.files import File
from kinword.lexicon.importing import import_files

AWKWARD = "=1+1 <b>x</b> *kala* [a](b) :red[x] :smile: $a$ `c` a -> b www.example.org #1 &amp;"


def test_users_text_stays_text_in_html_and_in_markdown(app, page, store, kinword, tmp_path):
    for language in ("fin", "est"):
        import_files(store, [File("w.tsv", f"word\tgloss\n*kala\t{AWKWARD}\n".encode())], language)
    for verdict in ("loan", "unrelated"):
        labels = tmp_path / f"{verdict}.tsv"
        row = f"fin\t*kala\test\t*kala\t{verdict}\t{AWKWARD}\n"
        labels.write_text(f"lang_a\tword_a\tlang_b\tword_b\tverdict\tnote\n{row}")
        kinword("labels", labels)
    app.start()
    page.goto(app.url("?q=kala"))
    expect(page.locator(".card .word").first).to_contain_text(AWKWARD)
    expect(page.locator(".verdicts span").first).to_contain_text(f"loan ({AWKWARD})")

    page.goto(app.url("team"))
    note = page.get_by_test_id("stMarkdownContainer").filter(has_text=": loan. ")
    assert AWKWARD in note.inner_text().replace("\u2060", "")
    expect(note.locator("a, b, em, code, .katex")).to_have_count(0)
