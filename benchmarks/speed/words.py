"""Scenarios on words: importing them, searching by meaning, and inflecting."""

from pathlib import Path

from playwright.sync_api import expect

from benchmarks.data import algu
from benchmarks.fresh_store import fresh_home
from benchmarks.quality import projection
from benchmarks.speed import inputs
from benchmarks.speed.measuring import (
    BrowserSession,
    Cost,
    Results,
    browser_session,
    result,
    stopwatch,
    time_command,
    time_function,
)
from core.io.files import File
from core.progress import finish
from core.text.encoders import MEANING_ENCODER
from db.lexicon import words
from db.store import Store
from kinword.forms.inflection import InflectionJob, InflectionSettings
from kinword.forms.knowledge import import_paradigms
from kinword.home import data_folder
from kinword.meanings import search
from kinword.meanings.descriptions import LandmarksJob, description_vectors

ENTRIES = 50_000
PROJECTED = 30_000
SAMI = "sme", "sms"
MORE = ("myv", "kpv", "sma", "sms", "smn", "dict-sme-nob", "dict-fin-nob", "dict-est-nob")
QUERIES = (
    "a small boat",
    "kova pakkanen",
    "reinkalv",
    "старый дом",
    "to be ashamed",
    "snøstorm",
    "wolf",
)
VOTIC = data_folder() / "sigmorphon2019" / "finnish--votic"
OWN, RELATED = VOTIC / "votic-train-low", VOTIC / "finnish-train-high"


def lexicon(home: Path) -> Results:
    """Importing 50,000 entries through the command and the page, then reading and searching."""
    with fresh_home():
        yield result("Import 53,121 entries of Giella XML", time_command("import", *inputs.GIELLA))
    table = inputs.write_entries(home / "words.tsv", ENTRIES)
    yield result(f"Import {ENTRIES:,} rows of TSV", time_command("import", table))
    yield result("The same file again", time_command("import", table))
    store = Store.open(home)
    cost = time_function(words.words, store, "sme")
    yield result(f"Read {len(words.words(store, 'sme')):,} words", cost)
    texts = "guolli", "ahkku", "fisk", "kala", "a"
    yield result("Search", *(time_function(words.search, store, "sme", text) for text in texts))
    with browser_session(home / "page") as session:
        page, upload = session.page, session.page.locator("input[type=file]")
        session.open("dictionaries?tab=Import+files")
        expect(upload).to_be_attached()
        elapsed = stopwatch()
        upload.set_input_files(table)
        expect(page.get_by_role("tab", name="Entries (")).to_be_visible()
        yield result("Page, upload to preview", elapsed())
        elapsed = stopwatch()
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.get_by_test_id("stAlertContentSuccess")).to_be_visible()
        yield result("Page, import", elapsed())
        yield from session.memory()


def meanings(home: Path) -> Results:
    """How soon a dictionary can be searched by meaning, and a search of 200,000 words."""
    finish(MEANING_ENCODER.download())
    yield result("Import Moksha, 30,109 entries", time_command("fetch", "mdf"))
    command = "similar", "mdf", "mdf", "--words", inputs.write_lines(home / "words.txt", ["пине"])
    yield result("Its first search by meaning", time_command(*command))
    yield result("Import more dictionaries", time_command("fetch", *MORE))
    store = Store.open(home)
    count = sum(language.words for language in words.languages(store))
    yield result(f"Build the space for {count:,} words", time_command("meanings", "build"))
    yield result("Read the landmarks, once", time_function(LandmarksJob().run_now, store))
    yield result(
        "Load every language, once a start", time_function(lambda: finish(search.indexes(store)))
    )

    def look_for(text: str) -> object:
        query = description_vectors(store, text)
        return [index.nearest(query, top=8) for index in finish(search.indexes(store)).values()]

    yield result("Search in every language", *(time_function(look_for, text) for text in QUERIES))
    store.close()
    with browser_session(home) as session:
        session.open("meanings?q=a+dog&shown=Map")
        expect(session.page.locator(".js-plotly-plot")).to_be_visible()
        yield result(
            "Page, from Enter to the map", *(_until_map(session, text) for text in QUERIES)
        )
        yield from session.memory()


def _until_map(session: BrowserSession, text: str) -> Cost:
    elapsed = stopwatch()
    session.enter("Word or description", text)
    session.page.locator(".js-plotly-plot", has_text=text).wait_for(state="attached")
    return elapsed()


def forms(home: Path) -> Results:
    """Training an inflector, projecting 30,000 words, and both on the page."""
    cells = [line.split("\t") for line in (VOTIC / "votic-dev").read_text("utf-8").splitlines()]
    blank = inputs.write_lines(home / "blank", (f"{cell[0]}\t\t{cell[2]}" for cell in cells))
    command = "inflect", blank, "--train", OWN, "--related", RELATED
    time_command(*command)  # The first run after installing also compiles the kernels.
    yield result("Train on 100 and 10,000 related rows, fill 100", time_command(*command))
    yield from _projection(home)
    store = Store.open(home)
    for language, path in (("vot", OWN), ("fin", RELATED)):
        import_paradigms(store, language, [File.read(path)])
    InflectionJob("vot").run_now(store, InflectionSettings("fin"))
    store.close()
    views = {
        "Show a paradigm": ("view=Paradigms&lang=vot&lemma=kala", "Word", ".paradigm"),
        "Project a word": ("a=sme&b=sms&word=guolli", "North Sami word", "strong"),
    }
    texts = "kukka", "lintu", "metsä", "poika", "kattila", "siipi", "nahka"
    with browser_session(home) as session:
        for step, (query, label, sign) in views.items():
            session.open(f"forms?{query}")
            session.page.locator(sign).first.wait_for(timeout=60_000)
            yield result(step, *(session.time(session.enter, label, text) for text in texts))
        yield from session.memory()


def _projection(home: Path) -> Results:
    pairs = projection.spelt(SAMI, algu.split().train)
    projection.load(home, SAMI, pairs, projection.headwords("sms"))
    known = sorted(projection.headwords("sme"), key=lambda word: word[::-1])
    many = [known[n * len(known) // PROJECTED] for n in range(PROJECTED)]
    steps = {f"Train on {len(pairs):,} pairs": ["guolli"], f"Project {PROJECTED:,} words": many}
    for step, asked in steps.items():
        listed = inputs.write_lines(home / "words.txt", asked)
        yield result(step, time_command("project", *SAMI, "--words", listed))
