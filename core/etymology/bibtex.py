"""Reading the bibliography from BibTeX."""

import re
from collections.abc import Mapping

import regex
from bibtexparser import parse_string
from bibtexparser.middlewares.names import (
    InvalidNameError,
    parse_single_name_into_parts,
    split_multiple_persons_names,
)
from bibtexparser.model import (
    Block,
    DuplicateBlockKeyBlock,
    DuplicateFieldKeyBlock,
    Entry,
    ImplicitComment,
)
from pylatexenc.latex2text import LatexNodes2Text

from core.errors import KinwordError
from core.etymology.sources import Source

_VERBATIM = ("url", "doi", "file", "eprint")
_NAMES = ("author", "editor")
_FAULTS: dict[type[Block], str] = {
    DuplicateBlockKeyBlock: "has the key of an earlier one",
    DuplicateFieldKeyBlock: "has a field twice",
}
_UNREADABLE = "cannot be read. Check its key, commas and braces"
_UNOPENED = re.compile(r"(?m)^\s*@\w")
# A value's pieces: text in braces or quotation marks, a number or abbreviation, and a joining #.
_PIECE = regex.compile(
    r'(?P<text>(\{(?:[^{}\\]|\\.|(?2))*+\})|"(?:[^"{}\\]|\\.|(?2))*+")|\s*#\s*|(?P<name>[^\s#{"]+)',
    regex.DOTALL,
)
_latex = LatexNodes2Text()


def read_bibtex(text: str, name: str) -> list[Source]:
    """All the entries. Raises at a faulty one, so that none is left out unnoticed."""
    # The parser's own clean-up of values does not join strings with #.
    library = parse_string(text, parse_stack=[])
    for block in library.blocks:
        if block in library.failed_blocks or _is_misread(block):
            raise _fault(name, block, _FAULTS.get(type(block), _UNREADABLE))
    if not library.entries:
        raise KinwordError(
            f"{name} has no BibTeX entry. One looks like this: "
            "@book{key, author = {Last, First}, title = {Title}, year = 1989}"
        )
    strings: dict[str, str] = {}
    for string in library.strings:
        strings[string.key.lower()] = _expanded(string.value, strings)
    return [_source(entry, strings, name) for entry in library.entries]


def _is_misread(block: Block) -> bool:
    """The parser takes an entry without its brace for a comment, and overlooks a missing comma."""
    if isinstance(block, Entry):
        pieces = (piece for field in block.fields for piece in _PIECE.finditer(field.value))
        return any("=" in (piece["name"] or "") for piece in pieces)
    return isinstance(block, ImplicitComment) and bool(_UNOPENED.search(block.comment))


def _expanded(value: str, strings: Mapping[str, str]) -> str:
    """A value's pieces joined, with each abbreviation that `@string` defines written out."""

    def text_of(piece: regex.Match[str]) -> str:
        name = piece["name"] or ""
        return piece["text"][1:-1] if piece["text"] else strings.get(name.lower(), name)

    return _PIECE.sub(text_of, value)


def _source(entry: Entry, strings: Mapping[str, str], name: str) -> Source:
    if not entry.key.strip() or not entry.fields:
        raise _fault(name, entry, "needs a key and at least one field")
    values = {field.key.lower(): _expanded(field.value, strings) for field in entry.fields}
    try:
        fields = {field: _plain_text(field, value) for field, value in values.items()}
    except InvalidNameError as error:
        raise _fault(name, entry, "has a faulty name. Put “and” between names") from error
    return Source(entry.key, entry.entry_type.lower(), fields)


def _plain_text(field: str, value: str) -> str:
    if field in _NAMES:
        names = map(parse_single_name_into_parts, split_multiple_persons_names(value))
        value = " and ".join(name.merge_last_name_first for name in names)
    if field not in _VERBATIM:
        # Many files leave these unescaped, and LaTeX would drop them or what follows.
        value = _latex.latex_to_text(re.sub(r"(?<!\\)[%&]", r"\\\g<0>", value))
    return " ".join(value.split())


def _fault(name: str, block: Block, what: str) -> KinwordError:
    line = (block.start_line or 0) + 1
    return KinwordError(f"{name}, line {line}: the entry {what}. Nothing was changed.")
