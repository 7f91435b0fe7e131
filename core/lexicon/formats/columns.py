"""Which row of a table of words is its header, and what each column holds."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from core.errors import KinwordError
from core.io.sheets import Row, heading_key
from core.lexicon.formats.source import Options
from core.lexicon.languages import SUGGESTED, is_known, language_code

# For each role, its headings with the likeliest first.
ROLES = {
    "word": "word headword lemma lexeme form counterpart words entry term value orthography "
    "hakusana sana oppslagsord uppslagsord ord märksõna sõna sátni слово",
    "gloss": "gloss glosses meaning meanings translation translations definition käännös merkitys "
    "selitys oversettelse översättning betydning betydelse tõlge tähendus jorgalus перевод "
    "значение",
    "gloss_lang": "glosslang glosslanguage translationlanguage",
    "pos": "pos partofspeech wordclass upos sanaluokka ordklasse ordklass sõnaliik sátneluohkká "
    "частьречи",
    "homonym": "homonym homonymnumber hom hm hid",
    "language": "language lang doculect languageid languagecode taxon taxa kieli språk keel язык",
    "concept": "concept parameterid",
    "cognate_set": "cognateset cogid cognatesetid cognacy cognates",
    "transcription": "transcription ipa tokens segments",
}
HEADINGS = {role: headings.split() for role, headings in ROLES.items()}
TITLE_ROWS = 30


class Layout(NamedTuple):
    """The header's row number, 0 if there is none, and each column's heading and role."""

    header: int
    headings: list[str]
    roles: list[str]


def find_layout(rows: list[Row], options: Options) -> Layout | None:
    """None if no column is known to hold the words."""
    top, chosen = rows[:TITLE_ROWS], options.columns
    by_heading = {key: role for key, role in chosen.items() if not key.isdecimal()}
    for at, row in enumerate(top):
        found = _roles(row.cells, by_heading, options.language)
        if _has_words(found) and (by_heading or _is_header(top, at, found)):
            return Layout(row.number, row.cells, _roles(row.cells, chosen, options.language))
    numbers = [str(n + 1) for n in range(max((len(row.cells) for row in top), default=0))]
    roles = _roles(numbers, chosen, "")
    return Layout(0, numbers, roles) if _has_words(roles) else None


def heading_language(heading: str) -> str:
    """The language that a heading such as `English`, `gloss_fin` or `Word (sme)` names."""
    roles = HEADINGS["word"] + HEADINGS["gloss"]
    name = " ".join(part for part in _parts(heading) if part not in roles)
    return code if is_known(code := code_of(name)) else ""


def code_of(name: str) -> str:
    with suppress(KinwordError):
        return language_code(name)
    return ""


def _is_header(rows: list[Row], at: int, roles: list[str]) -> bool:
    """A list without a header may hold the word "form" or "sana", and "Entry" may head numbers."""
    column = roles.index("word" if "word" in roles else "transcription")
    below = [cell for row in rows[at + 1 :] for cell in row.cells[column : column + 1]]
    is_vague = heading_key(rows[at].cells[column]) in ("entry", "value")
    if is_vague and all(cell.isdecimal() for cell in below):
        return False
    keys = {heading_key(cell) for cell in rows[at].cells}
    if len(keys) == 2 and keys <= set(HEADINGS["word"]):
        return False
    known = sum(map(bool, roles))
    return (known > 1 or at < 4) and (known > 2 or not _has_entries_above(rows, at))


def _has_entries_above(rows: list[Row], at: int) -> bool:
    """A title has a gap below it, fewer cells than the table, or several words."""
    joined = (row for n, row in enumerate(rows[:at]) if rows[at].number - row.number == at - n)
    above = ([cell for cell in row.cells if cell] for row in joined)
    width = sum(map(bool, rows[at].cells))
    return any(len(cells) >= width and not re.search(r"[\s\d:#]", cells[0]) for cells in above)


def _has_words(roles: list[str]) -> bool:
    return "word" in roles or "transcription" in roles


def _roles(headings: list[str], chosen: Mapping[str, str], language: str) -> list[str]:
    """Each column's role: the user's choice, or else what its heading says."""
    keys = [heading_key(heading) for heading in headings]
    choices = {heading_key(key): role for key, role in chosen.items()}
    roles = [choices.get(str(n), choices.get(key)) for n, key in enumerate(keys, start=1)]
    for role, known in HEADINGS.items():
        free = [n for n, key in enumerate(keys) if roles[n] is None and key in known]
        if free and role not in roles:
            roles[min(free, key=lambda n: known.index(keys[n]))] = role
    for n, heading in enumerate(headings):
        if roles[n] is None and "word" not in roles and _heads_words(heading, language):
            roles[n] = "word"
    # In a concept list, the other languages' columns hold their words, not translations.
    is_comparative = "concept" in roles and any(
        role == "word" and heading_language(heading)
        for heading, role in zip(headings, roles, strict=True)
    )
    return [
        role if role is not None else "gloss" * (not is_comparative and _heads_glosses(heading))
        for heading, role in zip(headings, roles, strict=True)
    ]


def _heads_words(heading: str, language: str) -> bool:
    """Whether this is `North Sami`, `sme` or `Word (sme)` in a dictionary of that language."""
    is_gloss = any(part in HEADINGS["gloss"] for part in _parts(heading))
    return bool(language) and not is_gloss and _named_language(heading) == language


def _heads_glosses(heading: str) -> bool:
    """Whether this is a further gloss column: `gloss 2`, `gloss_fin` or `English`."""
    numbered = heading_key(heading).rstrip("0123456789") in HEADINGS["gloss"]
    return numbered or bool(_named_language(heading))


def _named_language(heading: str) -> str:
    """Many short headings, such as `no` and `ref`, are also the code of some language."""
    return heading_language(heading) if len(heading) > 3 or heading.lower() in SUGGESTED else ""


def _parts(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", heading.casefold())
