"""Reading the bibliography from BibTeX."""

import re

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
# Text in braces, which may nest, or in quotation marks.
_ENCLOSED = regex.compile(r'(\{(?:[^{}\\]|\\.|(?1))*+\})|"(?:[^"{}\\]|\\.|(?1))*+"', regex.DOTALL)
_latex = LatexNodes2Text()


def read_bibtex(text: str, name: str) -> list[Source]:
    """All the entries. Raises at a faulty one, so that none is left out unnoticed."""
    library = parse_string(text)
    for block in library.blocks:
        if block in library.failed_blocks:
            raise _fault(name, block, _FAULTS.get(type(block), _UNREADABLE))
        if what := _overlooked_fault(block):
            raise _fault(name, block, what)
    if not library.entries:
        raise KinwordError(
            f"{name} has no BibTeX entry. One looks like this: "
            "@book{key, author = {Last, First}, title = {Title}, year = 1989}"
        )
    return [_source(entry, name) for entry in library.entries]


def _overlooked_fault(block: Block) -> str:
    """What the parser would misread without complaint, or "".

    It takes an entry that lacks its opening brace for a comment, runs two fields together if the
    comma between them is missing, and does not join strings with #.
    """
    if not isinstance(block, Entry):
        is_unopened = isinstance(block, ImplicitComment) and _UNOPENED.search(block.comment)
        return _UNREADABLE if is_unopened else ""
    syntax = _ENCLOSED.sub("", (block.raw or "").partition(",")[2])
    if any(field.count("=") > 1 for field in syntax.split(",")):
        return _UNREADABLE
    return "joins strings with #. Write that field as one text" if "#" in syntax else ""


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
