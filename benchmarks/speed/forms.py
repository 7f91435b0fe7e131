"""Training an inflector, showing a paradigm, and projecting 30,000 words."""

import statistics
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.data import algu
from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header, print_row
from benchmarks.quality import projection
from benchmarks.speed.timing import peak_megabytes, time_action, time_command
from core.io.files import File
from db.store import Store
from kinword.forms.inflection import InflectionJob, InflectionSettings
from kinword.forms.knowledge import import_paradigms
from kinword.home import data_folder
from tests.support.running_app import RunningApp, chromium

VOTIC = data_folder() / "sigmorphon2019" / "finnish--votic"
OWN, RELATED = VOTIC / "votic-train-low", VOTIC / "finnish-train-high"
SAMI = "sme", "sms"
WORDS = 30_000


def row(step: str, figure: object, target: str = "") -> None:
    print_row(step, figure, target)


def inflect(home: Path) -> None:
    cells = [line.split("\t") for line in (VOTIC / "votic-dev").read_text("utf-8").splitlines()]
    (home / "blank").write_text("".join(f"{c[0]}\t\t{c[2]}\n" for c in cells), encoding="utf-8")
    command = "inflect", home / "blank", "--train", OWN, "--related", RELATED
    time_command(*command)  # The first run after installing also compiles the kernels.
    row("Train on 100 and 10,000 related rows, fill 100", time_command(*command), "120 s, 2 GB")


def project(home: Path) -> None:
    pairs = projection.spelt(SAMI, algu.split().train)
    projection.load(home, SAMI, pairs, projection.headwords("sms"))
    words = sorted(projection.headwords("sme"), key=lambda word: word[::-1])
    step = len(words) / WORDS
    (home / "one").write_text("guolli", encoding="utf-8")
    (home / "many").write_text("\n".join(words[int(n * step)] for n in range(WORDS)), "utf-8")
    command = "project", *SAMI, "--words"
    row(f"Train projection on {len(pairs):,} pairs", time_command(*command, home / "one"))
    row(f"Project {WORDS:,} words", time_command(*command, home / "many"), "60 s, 2 GB")


def enter(page: Page, label: str, text: str) -> None:
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_label(label, exact=True).press("Enter")


def through_the_page(home: Path) -> None:
    store = Store.open(home)
    for language, path in (("vot", OWN), ("fin", RELATED)):
        import_paradigms(store, language, [File.read(path)])
    InflectionJob("vot").run_now(store, InflectionSettings("fin"))
    store.close()
    views = {
        "Show a paradigm": ("view=Paradigms&lang=vot&lemma=kala", "Word", ".paradigm", "300 ms"),
        "Project a word": ("a=sme&b=sms&word=guolli", "North Sami word", "strong", ""),
    }
    with RunningApp(home) as app, chromium() as browser:
        app.start()
        page = browser.new_page()
        for step, (query, label, sign, target) in views.items():
            page.goto(app.url(f"forms?{query}"))
            page.locator(sign).first.wait_for(timeout=60_000)
            texts = ("kukka", "lintu", "metsä", "poika", "kattila", "siipi", "nahka")
            times = [1000 * time_action(page, partial(enter, label=label, text=t)) for t in texts]
            row(step, f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f}", target)
        row("App and worker", f"{peak_megabytes(app):,.0f} MB", "2 GB")


def main() -> None:
    print_header("Step", "Measured", "Target")
    with fresh_home() as home:
        inflect(home)
        project(home)
        through_the_page(home)


if __name__ == "__main__":
    main()
