"""How soon a dictionary can be searched by meaning, and how quick a search of 200,000 words is."""

import statistics
import time

from playwright.sync_api import expect

from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header
from benchmarks.speed.timing import print_command, print_cost
from core.progress import finish
from core.text.encoders import MEANING_ENCODER
from db.lexicon import words
from db.store import Store
from kinword.meanings import search
from kinword.meanings.descriptions import LandmarksJob, description_vectors
from tests.support.running_app import RunningApp, chromium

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


def median_seconds(work):
    def seconds(query):
        start = time.perf_counter()
        work(query)
        return time.perf_counter() - start

    return statistics.median(map(seconds, QUERIES))


def in_process(store):
    start = time.perf_counter()
    LandmarksJob().run_now(store)
    print_cost("Reading the landmarks for descriptions, once", time.perf_counter() - start)
    start = time.perf_counter()
    finish(search.indexes(store))
    print_cost(
        "Loading every language, once for each start of the app", time.perf_counter() - start
    )

    def look_for(text):
        query = description_vectors(store, text)
        return [index.nearest(query, top=8) for index in finish(search.indexes(store)).values()]

    print_cost("Search in every language, median", median_seconds(look_for))


def through_the_page(home):
    with RunningApp(home) as app, chromium() as browser:
        page = browser.new_page()
        page.goto(app.start().url("meanings?q=a+dog&shown=Map"))
        expect(page.locator(".js-plotly-plot")).to_be_visible()

        def look_for(text):
            page.get_by_label("Word or description").fill(text)
            page.get_by_label("Word or description").press("Enter")
            page.locator(".js-plotly-plot", has_text=text).wait_for(state="attached")

        seconds = median_seconds(look_for)
        print_cost(
            "Page, from Enter to the map, median",
            seconds,
            app.processes()[0].memory_info().rss / 2**20,
        )


def main():
    MEANING_ENCODER.require()
    print_header("Step", "Seconds", "Memory, MB")
    with fresh_home() as home:
        (home / "words.txt").write_text("пине", "utf-8")
        print_command("Importing Moksha, 30,109 entries", "fetch", "mdf")
        print_command(
            "Its first search by meaning", "similar", "mdf", "mdf", "--words", home / "words.txt"
        )
        print_command("Importing more dictionaries", "fetch", *MORE)
        store = Store.open(home)
        count = sum(language.words for language in words.languages(store))
        print_command(f"Building the space for {count:,} words", "meanings", "build")
        in_process(store)
        store.close()
        through_the_page(home)


if __name__ == "__main__":
    main()
