"""Reading the bibliography from BibTeX."""

import re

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
_RUN_ON = re.compile(r'[}"\d]\s+\w+\s*=\s*[{"\d]')
_latex = LatexNodes2Text()


def read_bibtex(text: str, name: str) -> list[Source]:
    """All the entries. Raises at a faulty one, so that none is left out unnoticed."""
    library = parse_string(text)
    for block in library.blocks:
        if block in library.failed_blocks or _is_misread(block):
            raise _fault(name, block, _FAULTS.get(type(block), _UNREADABLE))
    if not library.entries:
        raise KinwordError(
            f"{name} has no BibTeX entry. One looks like this: "
            "@book{key, author = {Last, First}, title = {Title}, year = 1989}"
        )
    return [_source(entry, name) for entry in library.entries]


def _is_misread(block: Block) -> bool:
    """The parser takes an entry without its brace for a comment, and overlooks a missing comma."""
    if isinstance(block, Entry):
        return any(_RUN_ON.search(str(field.value)) for field in block.fields)
    return isinstance(block, ImplicitComment) and bool(_UNOPENED.search(block.comment))


def _source(entry: Entry, name: str) -> Source:
    if not entry.key.strip() or not entry.fields:
        raise _fault(name, entry, "needs a key and at least one field")
    try:
        fields = {f.key.lower(): _value(f.key.lower(), str(f.value)) for f in entry.fields}
    except InvalidNameError as error:
        raise _fault(name, entry, "has a faulty name. Put “and” between names") from error
    return Source(entry.key, entry.entry_type.lower(), fields)


def _value(field: str, value: str) -> str:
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
