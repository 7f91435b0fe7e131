"""Proposing and reviewing roots from six whole dictionaries, with the app's own worker."""

from itertools import islice
from pathlib import Path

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
from core.etymology.etymon import Etymon, Member
from core.etymology.proposal.sets import Proposal
from core.review.decisions import new_uid
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import save_etymons
from kinword.etymology.linking import links_jobs
from kinword.etymology.proposing import proposals
from tests.support import cognate_loop as loop
from tests.support.running_app import wait_until

DICTIONARIES = "sme-nob", "sme-fin", "sms-mul", "smn-fin", "sma-mul", "smj-sme", "fin-nob"
_HAND, _ACCEPTED, _PATIENCE_SECONDS = 30, 1000, 1800


def roots(home: Path) -> Results:
    imported = time_command("fetch", *(f"dict-{name}" for name in DICTIONARIES))
    store = Store.open(home)
    yield result(f"Import {sum(x.words for x in words.languages(store)):,} words", imported)
    with browser_session(home, start=False) as session:
        elapsed, jobs = stopwatch(), links_jobs(store)
        session.app.start()
        session.open("review")
        session.page.locator(".reflex").first.wait_for(timeout=1000 * _PATIENCE_SECONDS)
        yield result("From the import to the first root card", elapsed())
        steps = {"sets with every language": 5, "all links": len(jobs)}
        for step, count in steps.items():
            wait_until(lambda job=jobs[count - 1]: job.active(store), _PATIENCE_SECONDS)
            yield result(f"From the import to {step}", elapsed())
        yield result("Next root card", *_next_cards(session))
        yield from session.memory()
    yield result(f"The first {_HAND} proposals", time_function(_next_proposals, store))
    for count in (1, _ACCEPTED):
        accepted = [_as_etymon(found) for found in islice(proposals(store), count)]
        save_etymons(store, accepted, "Reviewer", uid=new_uid())
        cost = time_function(_next_proposals, store)
        yield result(f"The next {_HAND}, with {count:,} more accepted", cost)


def _next_cards(session: BrowserSession) -> list[Cost]:
    """From each press of Enter until the next card is painted."""
    loop.open_review(session.page, session.app, "")
    for _ in range(3):
        shown = loop.press_keys(session.page, ["Enter"] * 10)
        assert len(set(filter(None, shown))) == 10
        loop.await_saved(session.page)
    return [Cost(press["ms"] / 1000) for press in session.page.evaluate("presses")]


def _next_proposals(store: Store) -> list[Proposal]:
    return list(islice(proposals(store), _HAND))


def _as_etymon(proposal: Proposal) -> Etymon:
    return Etymon(tuple(Member(row.best.word) for row in proposal.rows))
