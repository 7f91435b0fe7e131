"""How soon a dictionary can be searched by meaning, and how quick a search of 200,000 words is."""

import os
import statistics
import subprocess
import sys
import time

from playwright.sync_api import expect

from benchmarks.fresh_store import fresh_home
from core.progress import finish
from db import words
from db.store import Store
from kinword.meanings import search
from kinword.meanings.descriptions import description_vectors
from kinword.meanings.encoder import require_encoder
from kinword.worker.execution import run_now
from tests.running_app import RunningApp, chromium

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


def row(step, seconds, megabytes=None):
    print(f"| {step} | {seconds:.3f} | {f'{megabytes:.0f}' if megabytes else ''} |")


def command(step, *arguments):
    start = time.perf_counter()
    line = [sys.executable, "-m", "kinword", *map(str, arguments)]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{step} failed.")
    row(step, time.perf_counter() - start, usage.ru_maxrss / 1024)


def median_seconds(work):
    def seconds(query):
        start = time.perf_counter()
        work(query)
        return time.perf_counter() - start

    return statistics.median(map(seconds, QUERIES))


def in_process(store):
    start = time.perf_counter()
    run_now(store, "landmarks", "")
    row("Reading the landmarks for descriptions, once", time.perf_counter() - start)
    start = time.perf_counter()
    finish(search.indexes(store))
    row("Loading every language, once for each start of the app", time.perf_counter() - start)

    def look_for(text):
        query = description_vectors(store, text)
        return [index.nearest(query, top=8) for index in finish(search.indexes(store)).values()]

    row("Search in every language, median", median_seconds(look_for))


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
        row(
            "Page, from Enter to the map, median",
            seconds,
            app.processes()[0].memory_info().rss / 2**20,
        )


def main():
    require_encoder()
    print("| Step | Seconds | Memory, MB |\n|---|---|---|")
    with fresh_home() as home:
        (home / "words.txt").write_text("пине", "utf-8")
        command("Importing Moksha, 30,109 entries", "fetch", "mdf")
        command(
            "Its first search by meaning", "similar", "mdf", "mdf", "--words", home / "words.txt"
        )
        command("Importing more dictionaries", "fetch", *MORE)
        store = Store.open(home)
        count = sum(language.words for language in words.languages(store))
        command(f"Building the space for {count:,} words", "meanings", "build")
        in_process(store)
        store.close()
        through_the_page(home)


if __name__ == "__main__":
    main()
