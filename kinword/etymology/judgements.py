"""Taking the cognate judgements that a dictionary carries as decisions credited to it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice, product

from core.cognates.verdicts import Pair, Verdict, pair_of
from core.errors import KinwordError, Problem
from core.lexicon.holdings import Record
from core.review.decisions import Decision
from db.lexicon import dictionaries, words
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.etymology.actions import UndoSave
from kinword.etymology.cldf_import import TakenEtymons, take_etymons
from kinword.lexicon.editing import find_dictionary
from kinword.lexicon.lookup import WordReference, resolve
from kinword.review.actions import UndoDecisions
from kinword.review.importing import Imported, record_new

MAX_PAIRS = 200_000

_Link = tuple[str, int, int, Verdict]


@dataclass(frozen=True)
class TakeJudgements(Action):
    name: str
    languages: tuple[str, ...] = ()

    @property
    def target(self) -> Hashable:
        return "judgements", self.name

    def revision(self, store: Store) -> Hashable:
        loaded = (listing.dictionary for listing in dictionaries.listings(store))
        return next((dictionary for dictionary in loaded if dictionary.name == self.name), None)

    def what_changed(self, store: Store) -> str:
        return f"{self.name} has been replaced or removed since your page was drawn."

    def apply(self, store: Store, author: str) -> Receipt:
        taken = accept(store, self.name, self.languages)
        undo: Action | None
        if isinstance(taken, TakenEtymons):
            undo = UndoSave(taken.uid) if taken.uid else None
        else:
            undo = UndoDecisions(taken.batch) if taken.added else None
        if undo is None:
            return Receipt(f"{taken} Nothing was changed.", changed=False, problems=taken.problems)
        return Receipt(str(taken), undo, problems=taken.problems)


def accept(store: Store, name: str, languages: Collection[str] = ()) -> Imported | TakenEtymons:
    """Record the dictionary's judgements, in the given languages or in all, as one batch.

    A cognate that an etymology names counts only if it is a loaded word. Taking the judgements
    again, after loading more dictionaries, adds only what is new. A CLDF export of Kinword's
    gives whole etymons, unless languages are chosen.
    """
    listing = find_dictionary(store, name)
    parts = [part for part in listing.parts if part.judgements]
    if not parts:
        raise KinwordError(f"{name} has no cognate judgements.")
    if not languages and len(parts) == 1 and (taken := take_etymons(store, parts[0], name)):
        return taken
    records = dictionaries.records(
        store, part_ids=[p.id for p in parts], languages=languages or None
    )
    links = list(islice(_set_links(records), MAX_PAIRS + 1))
    if len(links) > MAX_PAIRS:
        raise KinwordError(
            f"The cognate sets of {name} make more than {MAX_PAIRS:,} pairs. Choose the languages "
            f'that you work on: kinword dictionaries "{name}" --cognates --lang A --lang B.'
        )
    problems: list[Problem] = []
    links += _named_links(store, records, problems)
    merges, citation = words.merges(store), listing.dictionary.credit
    rows: dict[Pair, tuple[str, Decision]] = {}
    for place, a, b, verdict in links:
        pair = pair_of(merges.get(a, a), merges.get(b, b))
        rows.setdefault(pair, (place, Decision(*pair, verdict, name, citation=citation)))
    return record_new(store, rows.values(), problems)


def _set_links(records: list[Record]) -> Iterator[_Link]:
    """Every two members of a set that are of different languages."""
    sets: dict[tuple[int, str], dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        if record.entry.cognate_set:
            sets[record.part_id, record.entry.cognate_set][record.entry.language].append(record)
    for by_language in sets.values():
        for first, second in combinations(by_language.values(), 2):
            for a, b in product(first, second):
                verdict = Verdict.LOAN if a.entry.borrowed or b.entry.borrowed else Verdict.COGNATE
                yield a.entry.place, a.lexeme_id, b.lexeme_id, verdict


def _named_links(store: Store, records: list[Record], problems: list[Problem]) -> Iterator[_Link]:
    named = [
        (record, cognate)
        for record in records
        for cognate in record.entry.cognates
        if cognate.language != record.entry.language
    ]
    references = [WordReference(r.entry.place, c.language, c.headword, pos=c.pos) for r, c in named]
    for (record, _), word in zip(named, resolve(store, references), strict=True):
        if isinstance(word, Problem):
            problems.append(word)
        else:
            yield record.entry.place, record.lexeme_id, word.id, Verdict.COGNATE
