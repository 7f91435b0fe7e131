"""Finding the words that a command or a table's row names. A doubtful name is never guessed at."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.errors import KinwordError, Problem
from core.io.files import File
from core.lexicon.entries import Word, gloss_text
from core.lexicon.languages import language_code, language_name
from core.lexicon.parts_of_speech import pos_tag
from core.text.spelling import unify
from db.lexicon import words
from db.store import Store

IDENTIFYING = ("id", "pos", "homonym")
"""The columns that tell apart words of one spelling."""


class Naming(NamedTuple):
    """A word as a table gives it. All but the place are the cells' text."""

    place: str
    language: str
    word: str
    id: str = ""
    pos: str = ""
    homonym: str = ""
    gloss: str = ""
    transcribed: str = ""

    @classmethod
    def from_row(
        cls, place: str, values: Mapping[str, str], side: str, language: str = ""
    ) -> "Naming":
        """From `word_a`, `id_a`, `pos_a` and so on and, if no language is given, `lang_a`."""
        cells = (values.get(f"{column}_{side}", "") for column in cls._fields[2:])
        return cls(place, language or values.get(f"lang_{side}", ""), *cells)


class _Match(NamedTuple):
    word: Word
    root: int
    in_use: bool


def columns(side: str) -> dict[str, tuple[str, ...]]:
    """The columns that name the word on side "a" or "b", for `core.io.sheets.read_records`."""
    names = {
        "word": ("word", "headword", "lemma"),
        "id": ("id",),
        "pos": ("pos",),
        "homonym": ("homonym", "hom"),
    }
    number = "1" if side == "a" else "2"
    return {
        f"{column}_{side}": tuple(f"{name}_{end}" for name in others for end in (side, number))
        for column, others in names.items()
    }


def identifying_cells(word: Word) -> tuple[object, ...]:
    return word.id, word.pos, word.homonym or ""


def loaded_language(store: Store, text: str) -> str:
    """The code of a language that has words, from a code or name that the user typed."""
    code = language_code(text)
    loaded = [language.code for language in words.languages(store)]
    if code not in loaded:
        others = f" Loaded: {', '.join(loaded)}." if loaded else ""
        raise KinwordError(
            f"There are no words in {language_name(code)}.{others} "
            "Add a dictionary with `kinword import` or `kinword fetch`."
        )
    return code


def resolve(store: Store, namings: Sequence[Naming], *, gone: bool = False) -> list[Word | Problem]:
    """For each naming, its one word or why there is none. `gone` admits words no longer in use."""
    matches = _matches(store, namings, gone=gone)
    roots = (match.root for found in matches for match in found)
    by_id = words.words_by_id(store, set(roots))
    results: list[Word | Problem] = []
    for naming, found in zip(namings, matches, strict=True):
        candidates = [by_id[root] for root in dict.fromkeys(match.root for match in found)]
        results.append(candidates[0] if len(candidates) == 1 else _problem(naming, candidates))
    return results


def listed_words(store: Store, language: str, file: File) -> tuple[list[Word], list[Problem]]:
    """The words of a file with a word a line. A spelling stands for all its homonyms."""
    lines = enumerate(file.text().splitlines(), start=1)
    namings = [Naming(f"{file.name}, line {n}", language, t.strip()) for n, t in lines if t.strip()]
    matches = _matches(store, namings, gone=False)
    roots = dict.fromkeys(match.root for found in matches for match in found)
    by_id = words.words_by_id(store, roots)
    unknown = [_problem(n, []) for n, found in zip(namings, matches, strict=True) if not found]
    return [by_id[root] for root in roots], unknown


def _matches(store: Store, namings: Sequence[Naming], *, gone: bool) -> list[list[_Match]]:
    keys = [_key(naming) for naming in namings]
    spellings: dict[str, set[str]] = defaultdict(set)
    for language, spelling in keys:
        spellings[language].add(spelling)
    known: dict[tuple[str, str], list[_Match]] = defaultdict(list)
    for language, wanted in spellings.items():
        for match in map(_Match._make, words.spelt(store, language, wanted)):
            if gone or match.in_use:
                known[language, match.word.spelling].append(match)
    twins = {match.root for found in known.values() if len(found) > 1 for match in found}
    glosses = {id_: gloss_text(w.glosses) for id_, w in words.words_by_id(store, twins).items()}
    return [_narrowed(n, known[key], glosses) for n, key in zip(namings, keys, strict=True)]


def _key(naming: Naming) -> tuple[str, str]:
    try:
        language = language_code(naming.language)
    except KinwordError:
        language = ""
    return language, unify(naming.word, language)


def _narrowed(naming: Naming, found: list[_Match], glosses: Mapping[int, str]) -> list[_Match]:
    """An id only chooses among words that fit the rest, since it may be another store's."""
    if tag := pos_tag(naming.pos):
        found = [m for m in found if m.word.pos == tag] or [m for m in found if not m.word.pos]
    if naming.homonym.isdecimal():
        found = [m for m in found if str(m.word.homonym) == naming.homonym]
    if len(found) < 2:
        return found
    preferences = (
        lambda m: naming.transcribed == ("yes" if m.word.transcribed else "no"),
        lambda m: bool(naming.gloss) and glosses[m.root] == naming.gloss,
        lambda m: str(m.word.id) == naming.id,
        lambda m: m.in_use,
        lambda m: m.word.headword == naming.word,
        lambda m: not m.word.transcribed,
    )
    for preferred in preferences:
        found = list(filter(preferred, found)) or found
    return found


def _problem(naming: Naming, candidates: list[Word]) -> Problem:
    language = language_name(_key(naming)[0]) or "an unnamed language"
    if not naming.word:
        return Problem(naming.place, "A word is missing.", "Fill in its cell.")
    if not candidates:
        details = "".join(f" {detail}" for detail in (naming.pos, naming.homonym) if detail)
        return Problem(
            naming.place,
            f'"{naming.word[:80]}"{details} is not among the words of {language}.',
            "Check its spelling, or import a dictionary that has it.",
        )
    return Problem(
        naming.place,
        f'"{naming.word}" is {len(candidates)} words in {language}: '
        f"{'; '.join(map(_described, candidates))}.",
        "Add an id, pos or homonym column to say which.",
    )


def _described(word: Word) -> str:
    homonym = f"homonym {word.homonym}" if word.homonym else ""
    gloss = f"‘{word.glosses[0].text}’" if word.glosses else ""
    return ", ".join(filter(None, (f"id {word.id}", word.pos, homonym, gloss)))
