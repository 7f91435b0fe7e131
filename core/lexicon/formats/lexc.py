"""lexc stem lists as HFST reads them: `lemma+N:stem CONTINUATION "gloss" ;`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.formats.giella import series_of
from core.lexicon.formats.source import Options, ParsedFile
from core.lexicon.languages import tag_language
from core.lexicon.parts_of_speech import pos_tag

FORMAT = "lexc"

# A gloss, a comment, the end of an entry, a pattern, or a run of characters in which % escapes.
_TOKEN = re.compile(r'"[^"]*"|!.*|;|<(?:%.|[^>%])*>(?=\s)|(?:%.|[^\s;!%])+')
# The lemma ends at its tags, which are GiellaLT's `+N` or Apertium's `%<n%>`.
_UPPER_SIDE = re.compile(r"((?:%[^<]|[^+:%])*)((?:%.|[^:%])*)")
_TAG = re.compile(r"[^+%<>]+")
_FLAG = re.compile(r"@[A-Z]\.[^@]*@")
# An escaped character; or nothing at all: the empty string 0, a boundary or an archiphoneme.
_SYMBOL = re.compile(r"[0#]|%>|%\{[^{}]*%\}|%(.)")
_WEIGHT = re.compile(r"weight: *-?[\d.]+")
_APERTIUM_NAME = re.compile(r"apertium-[\w-]+\.([a-z]{2,3})")


def read(file: File, options: Options) -> ParsedFile:
    stem = PurePosixPath(file.name).stem
    series, named, target = series_of(stem)
    source = ParsedFile(file, FORMAT, options, series=series)
    apertium = _APERTIUM_NAME.fullmatch(stem)
    language = source.language(tag_language(apertium[1]) if apertium else named)
    file_pos = pos_tag(stem.partition("_")[0].removesuffix("s"))
    for place, tokens in _statements(source):
        gloss = tokens.pop().strip('"') if tokens[-1].startswith('"') else ""
        gloss, weights = _WEIGHT.subn("", gloss)
        source.unread["weights"] += weights
        if tokens and tokens[0].startswith("<"):
            source.skip(place, "The entry is a pattern, not a word.", "")
            continue
        upper = _UPPER_SIDE.match(_FLAG.sub("", tokens[0])) if len(tokens) > 1 else None
        lemma = _SYMBOL.sub(r"\1", upper[1]) if upper else ""
        if upper is None or not lemma:
            source.unread["endings and links to other lexicons"] += 1
            continue
        tags = _TAG.findall(upper[2])
        labels = [tag for tag in tags if "/" not in tag and not re.fullmatch(r"v\d+", tag)]
        pos = pos_tag(" ".join(labels)) or file_pos
        homonym = next((tag for tag in tags if tag.startswith("Hom")), "")
        glosses = source.senses(gloss, target)
        source.add(place, language, lemma, pos=pos, homonym=homonym, glosses=glosses)
    return source


def _statements(source: ParsedFile) -> Iterator[tuple[str, list[str]]]:
    """The place and the tokens of each entry, which runs to its semicolon over any lines."""
    declaring, place = False, ""
    statement: list[str] = []
    for number, line in enumerate([*source.file.lines(), "END"], start=1):
        tokens = _TOKEN.findall(line)
        if tokens and tokens[-1].startswith("!"):
            tokens.pop()
            source.unread["comments on entries"] += ";" in tokens
        if not tokens:
            continue
        is_keyword = tokens[0] in ("LEXICON", "Multichar_Symbols", "Definitions", "END")
        if statement and (is_keyword or _overflows([*statement, *tokens])):
            source.skip(place, "The entry does not end with a semicolon.", "Add one.")
            statement = []
        if tokens[0] == "END":
            return
        if is_keyword:
            declaring, tokens = tokens[0] != "LEXICON", tokens[2:]
        for token in () if declaring else tokens:
            if token != ";":
                place = place if statement else f"{source.file.name}, line {number}"
                statement.append(token)
            elif statement:
                yield place, statement
                statement = []


def _overflows(tokens: list[str]) -> bool:
    """Whether there is more before the semicolon than a form, a continuation and a gloss."""
    before = tokens[: tokens.index(";")] if ";" in tokens else tokens
    unquoted = " ".join(token for token in before if not token.startswith('"'))
    return len(_TOKEN.findall(re.sub(" ?: ", ":", unquoted).replace(" :", ":"))) > 2
