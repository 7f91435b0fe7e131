"""The scenario on publishing: 3,000 etymons as HTML, DOCX and CLDF, and that CLDF back in."""

import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.fresh_store import fresh_home
from benchmarks.speed import inputs
from benchmarks.speed.measuring import Results, result, time_command
from core.etymology.etymon import Citation, Etymon, Member, ProtoForm, Role
from core.etymology.sources import Source
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import save_etymons

ETYMONS = 3_000
DICTIONARIES = (
    *("dict-sme-nob", "dict-sma-mul", "dict-smj-sme"),
    *("dict-smn-fin", "dict-sms-mul", "dict-fin-nob"),
)
_WORK = Source("work", "book", {"author": "Chance, Pure", "year": "2000", "title": "Roots"})


def publication(home: Path) -> Results:
    """Each etymon has a random word of six languages, a derivative, a proto-form and a source."""
    store = inputs.store_with(home, DICTIONARIES)
    save_etymons(store, list(_made_up(store)), "Chance", uid="all", sources=[_WORK])
    store.close()
    for kind in ("html", "docx", "cldf"):
        cost = time_command("export", kind, home / f"out.{kind}")
        yield result(f"`export {kind}`, {ETYMONS:,} etymons", cost)
    with fresh_home():
        cost = time_command("import", home / "out.cldf", "--cognates")
        yield result("`import --cognates`, that CLDF into an empty store", cost)


def _made_up(store: Store) -> Iterator[Etymon]:
    chance = random.Random(0)
    codes = [language.code for language in words.languages(store)]
    columns = [chance.sample(words.words(store, code), 2 * ETYMONS) for code in codes]
    for n in range(ETYMONS):
        reflexes = [Member(column[n]) for column in columns]
        base = reflexes[0].word
        yield Etymon(
            (*reflexes, Member(columns[0][ETYMONS + n], Role.DERIVATIVE, base.id)),
            proto_forms=(ProtoForm(f"*{base.headword}", "PS"),),
            citations=(Citation(_WORK.key, str(n)),),
        )
