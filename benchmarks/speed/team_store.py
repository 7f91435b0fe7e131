"""A store with every Sami and Finnic dictionary, a ranking, and 50,000 made-up decisions."""

import random
from itertools import pairwise
from pathlib import Path
from xml.sax.saxutils import escape

from core.cognates.verdicts import Verdict
from core.io.files import File
from core.progress import finish
from core.review.decisions import Decision
from core.text.spelling import search_key
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword import catalogue
from kinword.catalogue.installing import install
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.ranking import RankingJob
from kinword.cognates.scoring import train_now
from kinword.lexicon.importing import import_files
from kinword.review import judgements

DECISIONS = 50_000
LANGUAGES = (
    "sma",
    "smj",
    "sme",
    "smn",
    "sms",
    "sjd",
    "fin",
    "est",
    "krl",
    "olo",
    "vep",
    "izh",
    "vot",
    "vro",
    "liv",
)

_FROM_THE_RANKING = 15_000
_REVIEWERS = ["Reviewer 1", "Reviewer 2", "Reviewer 3", "Reviewer 4", "Reviewer 5"]
_VERDICT_WEIGHTS = [60, 10, 25, 5]
_SECOND_OPINIONS = 0.1


def full_store(home: Path) -> Store:
    """Build the store, unless an earlier run left one in `home`."""
    store = Store.open(home)
    if decisions.revision(store) < DECISIONS:
        for data_set in catalogue.data_sets("dictionary"):
            if set(data_set.languages) <= set(LANGUAGES):
                finish(install(store, data_set))
        import_files(store, [_lift_file(store)])
        train_now(store, RankingJob.of("sme", "sms"), report=lambda _: None)
        judgements.accept(store, "uralex", LANGUAGES)
        _decide(store, random.Random(0))
    return store


def _lift_file(store: Store) -> File:
    """No Sami or Finnic dictionary is published as LIFT, so the Inari Sami words are made one."""
    entries = (
        f'<entry><lexical-unit><form lang="smn"><text>{escape(word.headword)}</text></form>'
        "</lexical-unit></entry>\n"
        for word in words.words(store, "smn")
    )
    return File("inari.lift", f'<lift version="0.13">\n{"".join(entries)}</lift>'.encode())


def _decide(store: Store, chance: random.Random) -> None:
    """On the top of the ranking, and on words of two languages that are spelled nearly alike."""
    ranking = ranking_in_use(store, "sme", "sms")
    pairs = list(zip(ranking.a.tolist(), ranking.b.tolist(), strict=True))[:_FROM_THE_RANKING]
    every = [word for code in LANGUAGES for word in words.words(store, code)]
    every.sort(key=lambda word: search_key(word.spelling))
    alike = [(a.id, b.id) for a, b in pairwise(every) if a.language != b.language]
    made = []
    for pair in pairs + chance.sample(alike, len(alike)):
        first, second = chance.sample(_REVIEWERS, 2)
        verdict, other = chance.choices(list(Verdict), _VERDICT_WEIGHTS, k=2)
        note = f"See page {chance.randrange(900)}" if chance.random() < 0.1 else ""
        made.append(Decision(*pair, verdict, first, note))
        if chance.random() < _SECOND_OPINIONS:
            made.append(Decision(*pair, chance.choice([verdict, other]), second))
    decisions.record(store, made[: DECISIONS - decisions.revision(store)])
