"""Scenarios on cognates: ranking, the review loop, a team's pages, and twenty reviewers at once."""

import random
import time
from collections.abc import Callable
from concurrent import futures
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from threading import Barrier

import numpy as np
from playwright.sync_api import expect
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.data import algu
from benchmarks.data.algu_store import algu_store
from benchmarks.quality.cognate_figures import NO_ROWS
from benchmarks.speed import inputs
from benchmarks.speed.measuring import (
    BrowserSession,
    Cost,
    Result,
    Results,
    browser_session,
    duration,
    result,
    stopwatch,
    time_command,
    time_function,
)
from core.cognates.ranker.words import subset
from core.cognates.scorer import Rows, Scorer, Vocabulary
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.progress import finish
from core.review.decisions import Decision
from core.threads import core_count, in_blocks
from db import runs
from db.lexicon import words
from db.review import card_leases, decisions
from db.review.decision_cache import decision_cache
from db.runs import State
from db.store import Store
from kinword.cognates.ranking import RankingJob
from kinword.cognates.scoring import scorer_in_use
from kinword.export.formats import ExportFormat
from kinword.home import open_store
from kinword.jobs.supervision import supervised_worker
from tests.support import cognate_loop as loop
from tests.support.running_app import wait_until

LANGUAGES = ("sme", "sms")
TOP = 100
WORDS_SCORED_EXHAUSTIVELY = 600
_SYLLABLES = ("", "ka", "tu", "pi", "se", "mo", "lu", "ra", "ni", "vo")
JOB = RankingJob.of(*LANGUAGES)
DICTIONARIES = "dict-sme-nob", "dict-sms-mul"
REPEATS = 3
REVIEWERS = 20
DECISIONS_EACH = 20
CARDS_HELD = 10

Pace = Callable[[random.Random], object]
Stored = tuple[str, float]


def ranking(_home: Path) -> Results:
    """The top 100 for every North against every Skolt Sami word, beside RapidFuzz."""
    with algu_store(LANGUAGES, glosses=True) as store:
        a, b = map(store.vocabulary, LANGUAGES)
        yield result("`kinword train`, the first time", time_command("train", *LANGUAGES))
        store.confirm({LANGUAGES: algu.split().sample(500)[LANGUAGES]})
        yield result("`kinword train`, after decisions", time_command("train", *LANGUAGES))
        yield result(f"`kinword rank --top {TOP}`", time_command("rank", *LANGUAGES, "--top", TOP))
        model = finish(scorer_in_use(open_store(), JOB))
        cognates = store.rows(LANGUAGES, algu.split().test[LANGUAGES])

    def rank(a: Vocabulary, b: Vocabulary) -> None:
        # Copies, so that encoding the words is timed too.
        finish(model.rank(replace(a), replace(b), top=TOP, rows_b=NO_ROWS))

    yield Result("Shortlist recall", _shortlist_recall(model, a, b, cognates))
    ours, theirs = time_function(rank, a, b), time_function(_rapidfuzz, a, b)
    yield result(f"RapidFuzz `cdist`, {core_count()} threads", theirs)
    yield result(f"Kinword's top {TOP}", ours)
    yield Result("Kinword's time over RapidFuzz's", f"{ours.seconds / theirs.seconds:.2f}")
    larger = _ten_times(b)
    yield result(f"Against {len(larger.words):,} new words", time_function(rank, a, larger))


def _rapidfuzz(a: Vocabulary, b: Vocabulary) -> None:
    """Distances alone, in blocks that are thrown away: it picks no top 100."""
    queries, targets = ([word.spelling for word in side.words] for side in (a, b))

    def block(start: int, stop: int) -> None:
        process.cdist(queries[start:stop], targets, scorer=Levenshtein.distance, dtype=np.uint8)

    list(in_blocks(block, len(queries), size=1024))


def _shortlist_recall(model: Scorer, a: Vocabulary, b: Vocabulary, cognates: Rows) -> str:
    """Of the test cognates that scoring every pair puts in the top 100, those that `rank` finds."""
    rows = np.random.default_rng(0).permutation(np.unique(cognates[:, 0]))[
        :WORDS_SCORED_EXHAUSTIVELY
    ]
    every, exhaustive = np.arange(len(b.words), dtype=np.int32), set()
    for block in np.array_split(rows, 15):
        scores = model.score(a, b, np.repeat(block, len(every)), np.tile(every, len(block)))
        best = np.argpartition(-scores.reshape(len(block), -1), TOP)[:, :TOP]
        exhaustive |= set(zip(np.repeat(block, TOP).tolist(), best.ravel().tolist(), strict=True))
    wanted = exhaustive & set(map(tuple, cognates.tolist()))
    found = finish(model.rank(a, b, top=TOP, rows_a=rows, rows_b=NO_ROWS))
    kept = wanted & set(zip(found.a.tolist(), found.b.tolist(), strict=True))
    return f"{len(kept)} of {len(wanted)}, {len(kept) / len(wanted):.1%}"


def _ten_times(vocabulary: Vocabulary) -> Vocabulary:
    """Made-up words: each real one with a syllable put in after its third letter."""
    count = len(vocabulary.words)
    repeated = subset(vocabulary, np.tile(np.arange(count), len(_SYLLABLES)))
    made = [
        replace(
            word,
            id=10**6 + n,
            spelling=word.spelling[:3] + _SYLLABLES[n // count] + word.spelling[3:],
        )
        for n, word in enumerate(repeated.words)
    ]
    return replace(repeated, words=made)


def review(home: Path) -> Results:
    """The loop in a browser, on the whole North and Skolt Sami dictionaries."""
    with browser_session(home, start=False) as session:
        store, app, page, elapsed = Store.open(home), session.app, session.page, stopwatch()
        imported = time_command("fetch", *DICTIONARIES)
        sizes = " and ".join(f"{language.words:,}" for language in words.languages(store))
        yield result(f"Import {sizes} words", imported)
        app.start()
        wait_until(lambda: JOB.active(store), 600)
        yield result("From import to the first ranking", elapsed())
        yield from session.memory(", until the first ranking")
        yield from _explore(session)
        yield from _decide(session, store)
        yield from session.memory()
        app.kill()
        loop.open_review(page, app.start())
        expect(page.get_by_text(f"{10 * REPEATS} decided")).to_be_visible()


def _explore(session: BrowserSession) -> Results:
    session.app.kill()
    page, elapsed = session.page, stopwatch()
    session.app.start()
    session.open(loop.PAIR)
    for what, sign in (("title", "h1"), ("candidates", ".headword"), ("reasons", ".reasons li")):
        page.locator(sign).first.wait_for()
        yield result(f"From a cold start to Explore's {what}", elapsed())
    loop.settle(page)
    texts = "guolli", "ahkku", "kuell", "vesi", "hest", "mannat", "ka", ""
    yield result("Search", *(session.time(loop.search, page, text) for text in texts))
    filters = []
    for name, option in (("Part of speech", "verb"), ("Verdict", "undecided"), ("Verdict", "any")):
        session.click("combobox", name)
        filters.append(session.time(page.get_by_role("option", name=option, exact=True).click))
    yield result("Filter", *filters)


def _decide(session: BrowserSession, store: Store) -> Results:
    page, waits = session.page, []
    loop.open_review(page, session.app)
    for _ in range(REPEATS):
        before = JOB.active(store)
        shown, elapsed = loop.press_keys(page, "y" * 10), stopwatch()
        assert before is not None
        expect(page.get_by_text("Ranked by run")).not_to_contain_text(f"run {before.id}.")
        waits.append(elapsed())
        assert set(shown) <= set(decisions.standing(store))
    yield result("Next card", *(Cost(press["ms"] / 1000) for press in page.evaluate("presses")))
    for number, wait in enumerate(waits, 1):
        yield result(f"From the tenth decision to a re-ranked queue, round {number}", wait)


def team(home: Path) -> Results:
    """Every export and the team's pages, with 50,000 decisions. The store takes minutes to make."""
    store = inputs.team_store(home)
    for kind in ExportFormat:
        yield result(f"`export {kind}`", time_command("export", kind, home / f"out-{kind}"))
    yield result("`labels`, on that export", time_command("labels", home / "out-tsv"))
    rng, pairs = random.Random(0), list(decisions.standing(store, *LANGUAGES))
    with browser_session(home, width=1366, height=900) as session:
        session.open("backup")
        session.page.get_by_role("heading", name="Backup", level=1).wait_for()
        # The worker would fine-tune throughout. It is stopped at a moment when it holds no lock.
        with store.writing():
            for worker in session.app.processes()[1:]:
                worker.suspend()
        steps = _team_steps(session)
        later: dict[str, list[Cost]] = {step: [] for step in steps}
        for step, action in steps.items():
            yield result(f"{step}, the first time", session.time(action, pause=500))
        for step in list(steps) * REPEATS:
            decisions.record(store, [Decision(*rng.choice(pairs), Verdict.COGNATE, "Reviewer 1")])
            later[step].append(session.time(steps[step], pause=500))
        yield from (result(f"{step}, after a decision", *costs) for step, costs in later.items())
        yield from session.memory()


def _team_steps(session: BrowserSession) -> dict[str, Callable[[], None]]:
    texts, click = cycle(["guolli", "kala", "eye", "giella", "hand"]), session.click
    return {
        "Etymons": partial(click, "link", "Etymons"),
        "Etymons, search": lambda: loop.search(session.page, next(texts)),
        "Etymons, missing members": partial(click, "tab", "Missing members"),
        "Explore": partial(click, "link", "Explore"),
        "Correspondences": partial(click, "link", "Correspondences"),
        "Correspondences, least regular": partial(click, "tab", "Least regular"),
        "Review": partial(click, "link", "Review"),
        "Team, disagreements and kappa": partial(click, "link", "Team"),
        "Team, decide many": partial(click, "tab", "Decide many"),
        "Team, history": partial(click, "tab", "History"),
        "Team, history search": lambda: loop.search(session.page, next(texts)),
        "Export": partial(click, "link", "Export"),
    }


def load(home: Path) -> Results:
    """Reviewers decide while the real worker ranks. They are threads, as the app's sessions are."""
    store, together = inputs.store_with(home, DICTIONARIES), Barrier(REVIEWERS)
    with supervised_worker():
        yield _at_pace(store, "Two a second each", lambda rng: time.sleep(rng.random()))
        yield _at_pace(store, "All in the same instant", lambda _: together.wait(timeout=120))
        yield _at_pace(store, "Without a pause", lambda _: None)


def _is_ranking(store: Store) -> bool:
    return bool(runs.history(store, RankingJob.kind, states=[State.RUNNING], limit=1))


def _reviewer(store: Store, number: int, ids: list[list[int]], wait: Pace) -> list[Stored | None]:
    """For each decision: its uid and the seconds until it was on disk, or None on an error."""
    rng, name = random.Random(number), f"Reviewer {number}"
    results: list[Stored | None] = []
    for _ in range(DECISIONS_EACH):
        cards = [(rng.choice(ids[0]), rng.choice(ids[1])) for _ in range(CARDS_HELD)]
        wait(rng)
        decision = Decision(*cards[0], rng.choice(list(Verdict)), name)
        try:
            cost = time_function(decisions.record, store, [decision])
            results.append((decision.uid, cost.seconds))
            decisions.standing(store, "sme", "sms")
            card_leases.acquire(store, name, cards[1:])
        except KinwordError as error:
            print(error)
            results.append(None)
    return results


def _at_pace(store: Store, title: str, wait: Pace) -> Result:
    ids = [[word.id for word in words.words(store, code)] for code in ("sme", "sms")]
    wait_until(lambda: _is_ranking(store), seconds=600)
    with futures.ThreadPoolExecutor(REVIEWERS) as pool:
        reviews = [pool.submit(_reviewer, store, n, ids, wait) for n in range(REVIEWERS)]
        busy = [_is_ranking(store)]
        while futures.wait(reviews, timeout=0.25).not_done:
            busy.append(_is_ranking(store))
    results = [outcome for own in reviews for outcome in own.result()]
    uids, seconds = zip(*filter(None, results), strict=True)
    lost = set(uids) - {decision.uid for decision in decision_cache(Store.open(store.home)).log}
    p50, p95, most = map(duration, np.percentile(seconds, (50, 95, 100)))
    counts = f"{len(uids)} stored, {results.count(None)} errors, {len(lost)} lost"
    times = f"median {p50}, p95 {p95}, slowest {most}"
    return Result(title, f"{counts}; {times}; worker ranking {np.mean(busy):.0%} of the time")
