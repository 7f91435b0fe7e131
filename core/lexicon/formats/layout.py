"""Finding the header of a sheet of words, and what each column holds."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from core.errors import KinwordError
from core.io.sheets import Row, heading_key
from core.lexicon.formats.source import Options
from core.lexicon.languages import SUGGESTED, is_known, language_code

# For each role, its headings with the likeliest first.
ROLES = {
    "word": "word headword lemma lexeme form counterpart words entry term value orthography "
    "spelling hakusana sana oppslagsord uppslagsord ord märksõna sõna sátni слово",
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
TOP_ROWS = 30

_OF_A_LANGUAGE = {*HEADINGS["word"], *HEADINGS["gloss"], *HEADINGS["transcription"]}


@dataclass(frozen=True, slots=True)
class ColumnLayout:
    """The number of the header's last row, 0 if there is none, and each column's role.

    `is_guessed` if the header was told by its place alone, with no heading known to be the words'.
    """

    header: int
    headings: list[str]
    roles: list[str]
    is_guessed: bool = False

    @property
    def has_words(self) -> bool:
        return _has_words(self.roles)

    def rivals(self, language: str) -> list[str]:
        """The headings that may each be the words', if several may: `Word` and `Finnish`."""
        if not self.header or "word" not in self.roles:
            return []
        taken = heading_key(self.headings[self.roles.index("word")])
        found = [
            heading
            for heading, role in zip(self.headings, self.roles, strict=True)
            if (taken and heading_key(heading) == taken)
            or (role == "gloss" and language and code_of(heading) == language)
        ]
        return found if len(found) > 1 else []


def find_layout(rows: list[Row], title: str, options: Options) -> ColumnLayout:
    """The layout of the sheet with this title, by the user's options and else by its headings."""
    top, chosen = rows[:TOP_ROWS], chosen_roles(options, title)
    number = options.header_rows.get(title, options.header_rows.get(""))
    is_guessed = False
    if number is None:
        known = _known_header(top, chosen, options.language)
        number, is_guessed = known or _likely_header(top), not known
    at = next((at for at, row in enumerate(rows) if row.number == number), None)
    if at is None:
        blank = [""] * max((len(row.cells) for row in top), default=0)
        return ColumnLayout(number, blank, _roles(blank, chosen, ""))
    number, headings = _with_second_row(rows[at : at + 2])
    roles = _roles(headings, chosen, options.language)
    if is_guessed and not _has_words(list(chosen.values())):
        roles = ["" if _has_words([role]) else role for role in roles]
    return ColumnLayout(number, headings, roles, is_guessed)


def chosen_roles(options: Options, title: str) -> dict[str, str]:
    """The roles that the user gave for every sheet, and then those for this one."""
    shared = {key: role for key, role in options.columns.items() if "!" not in key[:-1]}
    own = (item for item in options.columns.items() if item[0].startswith(f"{title}!"))
    return shared | {key.removeprefix(f"{title}!"): role for key, role in own}


@lru_cache(maxsize=4096)
def heading_language(heading: str) -> str:
    """The language that a heading such as `English`, `gloss_fin` or `Word (sme)` names."""
    return code if is_known(code := _bare_code(heading)) else ""


def named_language(heading: str) -> str:
    """As `heading_language`, but wary of short headings such as `no` and `ref`.

    Many of those are also the code of some rare language.
    """
    return heading_language(heading) if len(heading) > 3 or heading.lower() in SUGGESTED else ""


def is_named(heading: str, language: str) -> bool:
    """Whether the heading names this language, which may be a dialect that Kinword cannot know."""
    if is_known(language):
        return named_language(heading) == language
    return bool(language) and _bare_code(heading) == language


def code_of(name: str) -> str:
    with suppress(KinwordError):
        return language_code(name)
    return ""


def _bare_code(heading: str) -> str:
    return code_of(" ".join(part for part in _parts(heading) if part not in _OF_A_LANGUAGE))


def _known_header(top: list[Row], chosen: Mapping[str, str], language: str) -> int:
    by_heading = {key: role for key, role in chosen.items() if not key.isdecimal()}
    named = set(map(heading_key, by_heading))
    for at, row in enumerate(top):
        found = _roles(row.cells, by_heading, language)
        is_chosen = not named.isdisjoint(map(heading_key, row.cells))
        if _has_words(found) and (is_chosen or _is_header(top, at, found)):
            return row.number
    return 0


def _likely_header(top: list[Row]) -> int:
    """The number of a header row whose headings are all unknown, or 0.

    It is the first row of several cells, if that is under a title or has numbers below it.
    """
    widths = [sum(map(bool, row.cells)) for row in top]
    at = next((at for at, width in enumerate(widths) if width > 1), None)
    if at is None or at + 1 == len(top):
        return 0
    has_title = at > 0 and (" " in "".join(top[0].cells) or top[at].number - top[0].number > at)
    heads_numbers = any(
        cell
        and not cell.isdecimal()
        and all("".join(r.cells[n : n + 1]).isdecimal() for r in top[at + 1 : at + 4])
        for n, cell in enumerate(top[at].cells)
    )
    return top[at].number if has_title or heads_numbers else 0


def _with_second_row(rows: list[Row]) -> tuple[int, list[str]]:
    """Join a heading that spans columns, such as `Votic`, to those below it: `Spelling`, `IPA`."""
    first, second = rows[0], rows[-1]
    lower = [heading_key(cell) for cell in second.cells if cell]
    upper = first.cells + [""] * (len(second.cells) - len(first.cells))
    below = second.cells + [""] * (len(upper) - len(second.cells))
    spans = any(cell and not above for above, cell in zip(upper, below, strict=True))
    if not spans or (len(set(lower)) * 2 > len(lower) and len(_OF_A_LANGUAGE & set(lower)) < 2):
        return first.number, first.cells
    headings, spanning = [], ""
    for above, cell in zip(upper, below, strict=True):
        spanning = above or spanning
        headings.append(f"{spanning} {cell}".strip() if cell else above)
    return second.number, headings


def _is_header(rows: list[Row], at: int, roles: list[str]) -> bool:
    """Whether row `at`, which has a known heading, is a header and not data.

    A list without a header may hold the word "form" or "sana", and "Entry" may head numbers.
    """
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
    """Whether data lies above row `at`. A title has a gap below it, fewer cells, or a phrase."""
    joined = (row for n, row in enumerate(rows[:at]) if rows[at].number - row.number == at - n)
    above = ([cell for cell in row.cells if cell] for row in joined)
    width = sum(map(bool, rows[at].cells))
    return any(len(cells) >= width and not re.search(r"[\s\d:#]", cells[0]) for cells in above)


def _has_words(roles: list[str]) -> bool:
    return "word" in roles or "transcription" in roles


def _roles(headings: list[str], chosen: Mapping[str, str], language: str) -> list[str]:
    """Each column's role: the user's choice, or else what its heading says."""
    keys = [heading_key(heading) for heading in headings]
    choices = {heading_key(key): role for key, role in chosen.items() if heading_key(key)}
    roles = [choices.get(str(n), choices.get(key)) for n, key in enumerate(keys, start=1)]
    is_comparative = "word" not in roles and _take_own_column(headings, roles, language)
    for role, known in HEADINGS.items():
        free = [n for n, key in enumerate(keys) if roles[n] is None and key in known]
        if free and role not in roles:
            roles[min(free, key=lambda n: known.index(keys[n]))] = role
    # In a comparative list, the other languages' columns hold their words, not translations.
    return [
        role if role is not None else "gloss" * _heads_glosses(heading, is_comparative)
        for heading, role in zip(headings, roles, strict=True)
    ]


def _take_own_column(headings: list[str], roles: list[str | None], language: str) -> bool:
    """Give the language's own column the words. True if the list compares it with others."""
    free = {n: heading for n, heading in enumerate(headings) if roles[n] is None}
    languages = [n for n, h in free.items() if _heads_words(h) and named_language(h)]
    own = [n for n, h in free.items() if _heads_words(h) and is_named(h, language)]
    if not own:
        return False
    column = min(own, key=lambda n: _has_part(headings[n], "transcription"))
    others = [n for n in languages if n not in own]
    plain = [n for n, h in free.items() if heading_key(h) in HEADINGS["word"]]
    if plain and not others:
        return False
    roles[column] = "transcription" if _has_part(headings[column], "transcription") else "word"
    for n in own:
        roles[n] = roles[n] or ""
    meanings = [
        n
        for n, heading in free.items()
        if heading_key(heading) in HEADINGS["concept"]
        or (others and n < min(column, *others) and heading_key(heading) in _OF_A_LANGUAGE)
    ]
    if meanings and "concept" not in roles:
        roles[meanings[0]] = "concept"
    return "concept" in roles


def _heads_words(heading: str) -> bool:
    return not _has_part(heading, "gloss")


def _heads_glosses(heading: str, is_comparative: bool) -> bool:
    """Whether this is a further gloss column: `gloss 2`, `gloss_fin` or `English`."""
    numbered = heading_key(heading).rstrip("0123456789") in HEADINGS["gloss"]
    is_form = _has_part(heading, "transcription") or (is_comparative and _heads_words(heading))
    return numbered or (bool(named_language(heading)) and not is_form)


def _has_part(heading: str, role: str) -> bool:
    return any(part in HEADINGS[role] for part in _parts(heading))


def _parts(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", heading.casefold())
