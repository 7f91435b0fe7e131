"""Finding the paragraphs and sentences in plain text or Markdown."""

import html
import re
from collections.abc import Iterator

_FEWEST_WORDS = 3
_WIDEST_WRAPPED_LINE = 120

_LINK = re.compile(r"!?\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[\w*\])")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\*{1,3}|\^\w{1,9}\^|\\(?=\W)")
_ITEM_MARK = re.compile(r"(?:[-*+•>]|\d{1,2}[.)])\s+")
_NOT_PROSE = re.compile(r"#|\||\[\w+\]:")
_CLOSED = re.compile(r"[.!?…][\"'”’»)\]]{0,3}$")
_OPENING = re.compile(r"[\"'“‘«(£$€]?\w")
_QUOTATION = re.compile(r"(?<![\w'’])(['‘]\w.*?)(['’])(?!\w)")
_ABBREVIATION = re.compile(
    r"\(?(?:[A-Z]|(?:[A-Za-z]\.)+[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Nos?|Figs?|vs|al|cf|approx|pp?|[Vv]ol"
    r"|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\."
)


def paragraphs_in(text: str) -> Iterator[str]:
    """A paragraph is a line, or a block of wrapped lines. A heading or table gives an empty one."""
    for block in re.split(r"\n\s*\n", "\n".join(text.splitlines())):
        lines = [line.strip() for line in block.splitlines()]
        for line in [" ".join(lines)] if _is_wrapped(lines) else lines:
            item = line[mark.end() :] if (mark := _ITEM_MARK.match(line)) else line
            prose = "" if _NOT_PROSE.match(line) else item
            yield html.unescape(_MARKUP.sub("", _LINK.sub(r"\1", prose)))


def split_sentences(paragraph: str) -> list[str]:
    """Cut after closing punctuation, unless it ends an abbreviation or lower case follows."""
    sentences: list[list[str]] = []
    for word in paragraph.split():
        if not sentences or _is_break(sentences[-1][-1], word):
            sentences.append([])
        sentences[-1].append(word)
    return [" ".join(words) for words in sentences]


def sentences_in(paragraph: str) -> tuple[str, ...]:
    """Those of three words or more, as in Soisalon-Soininen (2023, chapter 6)."""
    return tuple(one for one in split_sentences(paragraph) if len(one.split()) >= _FEWEST_WORDS)


def detach_quotes(text: str) -> str:
    """Put a space before each closing single quote. Other apostrophes are letters, as in Veps."""
    return _QUOTATION.sub(r"\1 \2", text)


def _is_break(last: str, following: str) -> bool:
    opening = _OPENING.match(following)
    starts = opening is not None and not opening[0][-1].islower()
    return starts and bool(_CLOSED.search(last)) and not _ABBREVIATION.fullmatch(last)


def _is_wrapped(lines: list[str]) -> bool:
    if any(len(line) > _WIDEST_WRAPPED_LINE or _ITEM_MARK.match(line) for line in lines[1:]):
        return False
    breaks = lines[:-1]
    cut_short = [line for line in breaks if not (_CLOSED.search(line) or _NOT_PROSE.match(line))]
    widest = max(map(len, lines), default=0)
    return widest <= _WIDEST_WRAPPED_LINE and 2 * len(cut_short) >= len(breaks)
