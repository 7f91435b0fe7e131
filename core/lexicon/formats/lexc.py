"""lexc stem lists, as in GiellaLT: `lemma+N:stem CONTINUATION "gloss" ;`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.formats.giella import series_of
from core.lexicon.formats.source import Options, Source
from core.lexicon.parts_of_speech import pos_tag

FORMAT = "lexc"

# A quoted gloss, a comment, the end of an entry, or a run of characters in which % escapes.
_TOKEN = re.compile(r'"[^"]*"|!.*|;|(?:%.|[^\s;!%])+')
_UPPER_SIDE = re.compile(r"((?:%.|[^+:%])*)((?:%.|[^:%])*)")
_FLAG = re.compile(r"@[A-Z]\.[^@]*@")


def read(file: File, options: Options) -> Source:
    stem = PurePosixPath(file.name).stem
    series, named, target = series_of(stem)
    source = Source(file, FORMAT, options, series=series)
    language = source.language(named)
    file_pos = pos_tag(stem.partition("_")[0].removesuffix("s"))
    for place, tokens in _statements(source):
        gloss = tokens.pop().strip('"') if tokens[-1].startswith('"') else ""
        upper = _UPPER_SIDE.match(_FLAG.sub("", tokens[0])) if len(tokens) > 1 else None
        # Without a lemma, the line only leads to another lexicon or adds an ending.
        if upper is None or not upper[1] or tokens[0].startswith("<"):
            continue
        tags = upper[2].split("+")
        labels = [tag for tag in tags if "/" not in tag and not re.fullmatch(r"v\d+", tag)]
        lemma, pos = re.sub("%(.)", r"\1", upper[1]), pos_tag(" ".join(labels)) or file_pos
        homonym = next((tag for tag in tags if tag.startswith("Hom")), "")
        glosses = source.senses(gloss, target)
        source.add(place, language, lemma, pos=pos, homonym=homonym, glosses=glosses)
    return source


def _statements(source: Source) -> Iterator[tuple[str, list[str]]]:
    """The place and the tokens of each entry, past any declarations at the top."""
    declaring = False
    for number, line in enumerate(source.file.text().splitlines(), start=1):
        place = f"{source.file.name}, line {number}"
        tokens = [token for token in _TOKEN.findall(line) if not token.startswith("!")]
        if tokens[:1] == ["END"]:
            return
        if tokens and tokens[0] in ("LEXICON", "Multichar_Symbols", "Definitions"):
            declaring = tokens[0] != "LEXICON"
            tokens = tokens[2:]
        if declaring:
            continue
        statement: list[str] = []
        for token in tokens:
            if token != ";":
                statement.append(token)
            elif statement:
                yield place, statement
                statement = []
        if statement:
            source.skip(place, "The line does not end with a semicolon.", "Add one.")
