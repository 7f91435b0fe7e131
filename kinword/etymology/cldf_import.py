"""Taking the etymons of a CLDF data set that Kinword wrote."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.cognates.verdicts import Verdict
from core.errors import KinwordError, Problem
from core.etymology.editing import contradiction
from core.etymology.etymon import Etymon
from core.etymology.index import EtymonIndex
from core.export.etymon_tables import PAIRS, WORKS, decision_from, etymons_from, work_from
from core.lexicon.entries import Word
from core.lexicon.formats import cldf, cldf_export
from core.lexicon.holdings import Part
from core.review.decisions import Decision, new_uid
from db.lexicon import dictionaries, words
from db.store import Store
from kinword.etymology.etymons import bibliography, etymons, save_etymons


@dataclass(frozen=True, slots=True)
class TakenEtymons:
    """`uid` undoes the save, and is empty if the store had it all already."""

    count: int
    problems: list[Problem]
    uid: str

    def __str__(self) -> str:
        if not self.uid:
            return f"Etymons already known: {self.count:,}."
        return f"Etymons taken, with their decisions and sources: {self.count:,}."


def take_etymons(store: Store, part: Part, author: str) -> TakenEtymons | None:
    """Add all its etymons or none. Returns None for a file that holds no whole etymons.

    What the store says already stays, and that includes a work with the same key.
    """
    kept = dictionaries.original(store, part.id) if part.format == cldf.FORMAT else None
    if kept is None:
        return None
    content = json.loads(kept.data)
    tables, found = content["tables"], _words_by_position(store, part)
    if len(found) < len(content["forms"]):
        raise KinwordError(
            f"Some words of {author} are not loaded, so its etymons cannot be taken whole. "
            "Import it again with all its languages, or choose the languages to take pairs in."
        )
    try:
        by_form = {form: found[position] for position, form in enumerate(content["forms"])}
        given = list(etymons_from(tables["cognatesets.csv"], tables, by_form))
        works = [work_from(row) for row in tables[WORKS]]
        pairs = [decision_from(row, by_form, author) for row in tables[PAIRS]]
    except (LookupError, TypeError, ValueError) as error:
        raise cldf_export.damaged(author, error) from error
    known, uid = bibliography(store), new_uid()
    new = [work for work in works if work.key not in known]
    undecided = list(_undecided(pairs, etymons(store)))
    if not save_etymons(store, given, author, uid=uid, decisions=undecided, sources=new):
        uid = ""
    problems = [
        Problem(f"Source {work.key}", "The bibliography has it otherwise.", "Compare them.", False)
        for work in works
        if known.get(work.key, work) != work
    ]
    return TakenEtymons(len(given), [*problems, *_renumbered(given, etymons(store))], uid)


def _undecided(pairs: Iterable[Decision], index: EtymonIndex) -> Iterator[Decision]:
    """The decisions that the store lacks. Raises for one that contradicts a sure verdict there."""
    for decision in (d for d in pairs if d.a != d.b):  # Two words may have been merged since.
        standing = index.standings.get(decision.pair)
        if standing is None:
            yield decision
        elif decision.verdict not in (standing.verdict, Verdict.UNSURE):
            if standing.verdict is not Verdict.UNSURE:
                raise contradiction(index.words[decision.a], index.words[decision.b], standing)
            yield decision


def _renumbered(given: Iterable[Etymon], index: EtymonIndex) -> Iterator[Problem]:
    for etymon in given:
        here = index.by_number.get(etymon.number)
        if here is None or here.ids.isdisjoint(etymon.ids):
            here = index.with_reflexes({word.id for word in etymon.reflexes}) or etymon
            yield Problem(f"Etymon {etymon.number}", f"It is {here.number} here.", "", False)


def _words_by_position(store: Store, part: Part) -> dict[int, Word]:
    """The data set's words by their row in forms.csv.

    Its starter and predicted words were imported as other dictionaries, from the same files.
    """
    parts = (own for listing in dictionaries.listings(store) for own in listing.parts)
    ids = {
        position: word
        for own in parts
        if own.digest == part.digest
        for word, positions in dictionaries.positions(store, own.id).items()
        for position in positions
    }
    found = words.words_by_id(store, set(ids.values()))
    return {position: found[word] for position, word in ids.items()}
