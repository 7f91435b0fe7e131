"""Finding the words that a command or a table's row refers to. Ambiguity is reported."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.errors import KinwordError, Problem
from core.io.files import File
from core.io.sheets import find_header, read_sheets
from core.lexicon.entries import Origin, Word, gloss_text
from core.lexicon.languages import language_code, language_name
from core.lexicon.parts_of_speech import pos_tag
from core.text.spelling import unify
from db.lexicon import words
from db.store import Store

IDENTIFYING = ("id", "pos", "homonym")
"""The columns that tell apart words of one spelling."""


class WordReference(NamedTuple):
    """A word as a table's row identifies it. Every field but `place` is a cell's text."""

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
    ) -> "WordReference":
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


def resolve(
    store: Store, references: Sequence[WordReference], *, gone: bool = False
) -> list[Word | Problem]:
    """Each reference's word, or why none or several fit. `gone` admits words no longer in use."""
    matches = _matches(store, references, gone=gone)
    roots = (match.root for found in matches for match in found)
    by_id = words.words_by_id(store, set(roots))
    results: list[Word | Problem] = []
    for reference, found in zip(references, matches, strict=True):
        candidates = [by_id[root] for root in dict.fromkeys(match.root for match in found)]
        results.append(candidates[0] if len(candidates) == 1 else _problem(reference, candidates))
    return results


def unless_predicted(place: str, word: Word | Problem) -> Word | Problem:
    """For commands that score cognates, which no accepted prediction takes part in."""
    if isinstance(word, Problem) or word.origin is not Origin.PREDICTED:
        return word
    cause = f'"{word.headword}" is an accepted prediction, which was made to resemble its source.'
    return Problem(place, cause, "It is scored once a dictionary has it.")


def listed_words(
    store: Store, language: str, file: File, *, predicted: bool = True
) -> tuple[list[Word], list[Problem]]:
    """The words of a list, or of a table's first column. A spelling stands for all its homonyms.

    Without `predicted`, an accepted prediction is a problem, as an unknown word is.
    """
    rows = _listed_rows(file)
    readings = [
        [WordReference(place, language, text) for text in _readings(cells)] for place, cells in rows
    ]
    matches = iter(_matches(store, [one for row in readings for one in row], gone=False))
    # Each row takes its first reading that is a word.
    found = [next(filter(None, [next(matches) for _ in row]), []) for row in readings]
    by_id = words.words_by_id(store, {match.root for row in found for match in row})
    results: list[Word | Problem] = []
    for (place, cells), row in zip(rows, found, strict=True):
        own = [by_id[root] for root in dict.fromkeys(match.root for match in row)]
        results += own if predicted else [unless_predicted(place, word) for word in own]
        if not own:
            results.append(_problem(WordReference(place, language, cells[0]), []))
    known = {word.id: word for word in results if isinstance(word, Word)}
    problems = [problem for problem in results if isinstance(problem, Problem)]
    if problems and not known:
        raise KinwordError(f"No word of {file.name} is known. {problems[0]}")
    return list(known.values()), problems


def _listed_rows(file: File) -> list[tuple[str, list[str]]]:
    """Each row's place, and its filled cells from the column of words on."""
    rows = []
    for sheet in read_sheets(file):
        header = find_header(sheet.rows[:-1][:3], {"word": ("headword", "lemma")}, ["word"])
        top, column = (header.number, header.cells.index("word")) if header else (0, 0)
        for number, cells in sheet.rows:
            if number > top and (filled := [cell for cell in cells[column:] if cell]):
                rows.append((f"{sheet.name}, line {number}", filled))
    return rows


def _readings(cells: list[str]) -> list[str]:
    """The row as a phrase with commas, then its first cell as it is and in other letter cases."""
    first = cells[0]
    return list(dict.fromkeys((", ".join(cells), first, first.lower(), first.capitalize())))


def _matches(
    store: Store, references: Sequence[WordReference], *, gone: bool
) -> list[list[_Match]]:
    keys = [_key(reference) for reference in references]
    spellings: dict[str, set[str]] = defaultdict(set)
    for language, spelling in keys:
        spellings[language].add(spelling)
    known: dict[tuple[str, str], list[_Match]] = defaultdict(list)
    for language, wanted in spellings.items():
        for match in map(_Match._make, words.spelt(store, language, wanted)):
            if gone or match.in_use:
                known[language, match.word.spelling].append(match)
    homographs = {match.root for found in known.values() if len(found) > 1 for match in found}
    glosses = {
        id_: gloss_text(w.glosses) for id_, w in words.words_by_id(store, homographs).items()
    }
    return [_narrowed(n, known[key], glosses) for n, key in zip(references, keys, strict=True)]


def _key(reference: WordReference) -> tuple[str, str]:
    try:
        language = language_code(reference.language)
    except KinwordError:
        language = ""
    return language, unify(reference.word, language)


def _narrowed(
    reference: WordReference, found: list[_Match], glosses: Mapping[int, str]
) -> list[_Match]:
    """The matches that fit the reference's other cells.

    An id only chooses among words that fit the rest, since it may be another store's.
    """
    if tag := pos_tag(reference.pos):
        found = [m for m in found if m.word.pos == tag] or [m for m in found if not m.word.pos]
    if reference.homonym.isdecimal():
        found = [m for m in found if str(m.word.homonym) == reference.homonym]
    if len(found) < 2:
        return found
    preferences = (
        lambda m: reference.transcribed == ("yes" if m.word.transcribed else "no"),
        lambda m: bool(reference.gloss) and _senses(glosses[m.root]) == _senses(reference.gloss),
        lambda m: str(m.word.id) == reference.id,
        lambda m: m.in_use,
        lambda m: m.word.headword == reference.word,
        lambda m: not m.word.transcribed,
    )
    for preferred in preferences:
        found = list(filter(preferred, found)) or found
    return found


def _senses(gloss: str) -> list[str]:
    """Without repeats, which a file from an earlier version may have."""
    return list(dict.fromkeys(gloss.split("; ")))


def _problem(reference: WordReference, candidates: list[Word]) -> Problem:
    language = language_name(_key(reference)[0]) or "an unnamed language"
    if not reference.word:
        return Problem(reference.place, "A word is missing.", "Fill in its cell.")
    if not candidates:
        details = "".join(f" {detail}" for detail in (reference.pos, reference.homonym) if detail)
        return Problem(
            reference.place,
            f'"{reference.word[:80]}"{details} is not among the words of {language}.',
            "Check its spelling, or import a dictionary that has it.",
        )
    return Problem(
        reference.place,
        f'"{reference.word}" is {len(candidates)} words in {language}: '
        f"{'; '.join(map(_described, candidates))}.",
        "Add an id, pos or homonym column to say which.",
    )


def _described(word: Word) -> str:
    homonym = f"homonym {word.homonym}" if word.homonym else ""
    gloss = f"‘{word.glosses[0].text}’" if word.glosses else ""
    return ", ".join(filter(None, (f"id {word.id}", word.pos, homonym, gloss)))
