"""Removing and bringing back dictionaries, and merging and splitting words. No decision is lost."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, count

from core.cognates.verdicts import Pair
from core.errors import KinwordError
from core.lexicon.entries import Word
from core.lexicon.holdings import Holdings, Merges, Record, merge, merges_to_restore, split
from core.review.decisions import Standing
from core.text.spelling import unify
from db.lexicon import dictionaries, holdings, set_aside, words
from db.lexicon.dictionaries import Listing
from db.lexicon.set_aside import DictionaryContent, FileColumns, SetAsideDictionary
from db.store import Store


@dataclass(frozen=True, slots=True)
class Exchange:
    """Set-aside dictionaries to bring back, by id, and loaded ones to set aside, by name.

    `merges` takes back those that an import made. Any import or removal is undone by one of these.
    """

    bring_back: tuple[int, ...] = ()
    remove: tuple[str, ...] = ()
    merges: Merges = ()


def find_dictionary(store: Store, name: str) -> Listing:
    for listing in dictionaries.listings(store):
        if listing.dictionary.name == name:
            return listing
    raise KinwordError(f'No dictionary is called "{name}". `kinword dictionaries` lists them.')


def find_set_aside(store: Store, name: str) -> SetAsideDictionary:
    """By its number, or else the one of that name that was set aside last."""
    listed = set_aside.listed(store)
    numbered = (one for one in listed if str(one.id) == name)
    if found := next(chain(numbered, (one for one in listed if one.name == name)), None):
        return found
    raise KinwordError(f'"{name}" is not set aside. `kinword dictionaries --set-aside` lists them.')


def remove_dictionary(store: Store, name: str) -> Exchange:
    """Set it aside. Its words leave the rankings, and the decisions on them are kept."""
    return exchange(store, Exchange(remove=(name,)))


def bringing_back(store: Store, earlier: SetAsideDictionary) -> Exchange:
    """An earlier edition takes the place of the present one. A removed dictionary takes none."""
    names = {listing.dictionary.name for listing in dictionaries.listings(store)}
    return Exchange((earlier.id,), (earlier.name,) * (earlier.replaced and earlier.name in names))


def exchange(store: Store, wanted: Exchange) -> Exchange:
    """Set some dictionaries aside and bring others back, at once. Returns the opposite change."""
    with holdings.editing_lock(store):
        going = [find_dictionary(store, name) for name in wanted.remove]
        coming = [set_aside.content(store, id_) for id_ in wanted.bring_back]
        parts = [part for listing in going for part in listing.parts]
        languages = {code for part in parts for code in part.entries_by_language}
        languages |= {record.entry.language for one in coming for record in one.records}
        before = holdings.load(store, languages)
        after = before.copy()
        files: dict[int, FileColumns] = {}
        after.drop_parts(part.id for part in parts)
        for one in coming:
            files |= _put_back(after, one, before)
        after.set_merges(wanted.merges)
        after.refresh_lexemes()
        names = {after.dictionaries[after.parts[id_].dictionary_id].name: None for id_ in files}
        rows = [set_aside.packed(store, g, replaced=g.dictionary.name in names) for g in going]
        ids = holdings.save(
            store, before, after, files, set_aside=rows, brought_back=wanted.bring_back
        )
    return Exchange(ids, tuple(names), merges_to_restore(before, after))


def exchange_summary(done: Exchange, undo: Exchange) -> str:
    said = [f"Brought back {name}." for name in undo.remove]
    for name in done.remove:
        what = f"The edition of {name} that it replaces" if name in undo.remove else name
        said.append(f"{what} is set aside, and can be brought back.")
    return " ".join(said)


def _put_back(held: Holdings, one: DictionaryContent, before: Holdings) -> dict[int, FileColumns]:
    """Its entries go back to the words that they had. Returns its files, by their new ids."""
    taken, name = {other.name for other in held.dictionaries.values()}, one.dictionary.name
    free = next(n for n in chain([name], (f"{name} ({n})" for n in count(2))) if n not in taken)
    # The id orders the dictionaries' glosses. A namesake's id is reused since names are unique.
    namesakes = (other.id for other in before.dictionaries.values() if other.name == free)
    used = before.dictionaries | held.dictionaries
    unused = (id_ for id_ in count(one.dictionary.id) if id_ not in used)
    id_ = next(chain(namesakes, unused))
    held.dictionaries[id_] = replace(one.dictionary, id=id_, name=free)
    first = max(before.parts | held.parts, default=0) + 1
    ids = {part.id: new for new, (part, _) in enumerate(one.parts, start=first)}
    held.parts |= {ids[p.id]: replace(p, id=ids[p.id], dictionary_id=id_) for p, _ in one.parts}
    held.records += (Record(r.entry, ids[r.part_id], r.lexeme_id) for r in one.records)
    return {ids[part.id]: columns for part, columns in one.parts}


def standings_of(store: Store, *languages: str) -> Mapping[Pair, Standing]:
    from db.review import decisions  # It brings SciPy, which would slow every import by a tenth.

    return decisions.standing(store, *languages)


def decisions_on_gone_words(store: Store) -> list[tuple[Word, Word, Standing]]:
    """The decided pairs in which a word is no longer in any dictionary, with that word first."""
    gone = words.out_of_use(store)
    standings = standings_of(store) if gone else {}
    affected = {pair: standing for pair, standing in standings.items() if gone.intersection(pair)}
    found = words.words_by_id(store, {id_ for pair in affected for id_ in pair})
    ordered = ((a, b, s) if a in gone else (b, a, s) for (a, b), s in affected.items())
    return [(found[a], found[b], standing) for a, b, standing in ordered]


def find_words(store: Store, language: str, texts: Iterable[str], *, most: int) -> list[Word]:
    """The best matches of each text. A word that has gone is found by its exact spelling."""
    ids: list[int] = []
    for text in texts:
        spelt = words.spelt(store, language, [unify(text, language)])
        ids += [root for _, root, _ in spelt] + words.search(store, language, text)[:most]
    found = words.words_by_id(store, ids)
    return [found[id_] for id_ in dict.fromkeys(ids)]


def merge_words(store: Store, word_ids: Collection[int]) -> int:
    """Make the words one, with all their decisions, and return its id."""
    with _editing(store, word_ids) as held:
        merged = merge(held, word_ids)
    return held.lexemes[merged].root


def split_word(store: Store, word_id: int, record_ids: Collection[int]) -> int:
    """Give these entries of the word a word of their own, and return its id."""
    with _editing(store, [word_id]) as held:
        new = split(held, word_id, record_ids)
    return held.lexemes[new].root


def merges_of(store: Store, word_ids: Collection[int]) -> Merges:
    """The words and all that are merged with them, as `separate_words` would restore them."""
    roots = {word.id for word in words.words_by_id(store, word_ids, glosses=False).values()}
    members = ((id_, root) for id_, root in words.merges(store).items() if root in roots)
    return (*((root, None) for root in sorted(roots)), *sorted(members))


def separate_words(store: Store, merges: Merges) -> None:
    """Undo a merge. Each word takes its own entries and decisions back, also one that has gone."""
    with _editing(store, [id_ for id_, _ in merges]) as held:
        held.set_merges(merges)


@contextmanager
def _editing(store: Store, word_ids: Collection[int]) -> Iterator[Holdings]:
    with holdings.editing_lock(store):
        before = holdings.load(store, _languages(store, word_ids))
        after = before.copy()
        yield after
        after.refresh_lexemes()
        holdings.save(store, before, after)


def _languages(store: Store, word_ids: Collection[int]) -> set[str]:
    found = words.words_by_id(store, word_ids, glosses=False)
    if missing := set(word_ids) - found.keys():
        raise KinwordError(f"No word has the id {min(missing)}. `kinword words` prints the ids.")
    return {word.language for word in found.values()}
