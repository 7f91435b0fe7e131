"""Sentences from a CoNLL-U treebank or from plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import regex
from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_line

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.text.sentences import detach_quotes, split_sentences

_COLUMNS = 10
_FIELDS = ("id", "form", "lemma", "upos", "xpos", "feats")
_CONLLU_LINE = re.compile(r"^(# *(sent_id|text) *=|\d+(\t[^\t\n]*){5})", re.MULTILINE)
_WORD = regex.compile(r"\w+(?:(?:['’´]?-|['’´])\w+)*['’´]?|[^\w\s]")


@dataclass(frozen=True, slots=True)
class Token:
    """`lemma` and `pos` are empty where the text does not give them."""

    form: str
    lemma: str = ""
    pos: str = ""
    negative: bool = False

    @property
    def is_word(self) -> bool:
        """Not a name, a number or punctuation, which need no translation."""
        return self.pos != "PROPN" and any(map(str.isalpha, self.form))


@dataclass(frozen=True, slots=True)
class TokenisedSentence:
    text: str
    tokens: tuple[Token, ...]
    id: str = ""
    english: str = ""


def read_sentences(file: File) -> list[TokenisedSentence]:
    """CoNLL-U if the name or the content says so, or else a sentence a line."""
    text = file.text()
    if file.suffix in (".conllu", ".conll") or _CONLLU_LINE.search(text):
        return read_treebank(file.name, text)
    lines = [" ".join(line.split()) for line in _lines(file.name, text)]
    return [plain_sentence(line) for line in lines if line]


def running_sentences(text: str) -> list[TokenisedSentence]:
    """The sentences of running text. A line break ends one too."""
    return [plain_sentence(one) for line in text.splitlines() for one in split_sentences(line)]


def plain_sentence(text: str) -> TokenisedSentence:
    return TokenisedSentence(text, tuple(map(Token, _WORD.findall(detach_quotes(text)))))


def read_treebank(name: str, text: str) -> list[TokenisedSentence]:
    """Multiword tokens and empty nodes are passed over, as their words follow on other lines."""
    sentences = [_sentence(name, block) for block in _blocks(_lines(name, text))]
    if not any(sentence.tokens for sentence in sentences):
        raise KinwordError(f"{name} has no sentences. Choose a treebank in CoNLL-U format.")
    return [sentence for sentence in sentences if sentence.tokens]


def _lines(name: str, text: str) -> list[str]:
    limits.refuse_many_lines(text, place=name)
    return re.split(r"\r\n?|\n", text)


def _blocks(lines: list[str]) -> Iterator[list[tuple[int, str]]]:
    """A sentence ends where the numbering starts again, whether or not a line was left blank."""
    block: list[tuple[int, str]] = []
    has_words = False
    for number, line in enumerate(lines, 1):
        line = line.strip(" ")
        if has_words and line.startswith(("#", "1\t", "1-")):
            yield block
            block, has_words = [], False
        if line.strip():
            block.append((number, line))
            has_words |= line[0] != "#" and not line.startswith(("1-", "0."))
    yield block


def _sentence(name: str, lines: list[tuple[int, str]]) -> TokenisedSentence:
    """Lines are parsed singly, so that a message can give the line's number."""
    comments: dict[str, str] = {}
    tokens = []
    for number, line in lines:
        if line.startswith("#"):
            comments |= {key: " ".join((v or "").split()) for key, v in parse_comment_line(line)}
        elif token := _token(line, f"{name}, line {number}"):
            tokens.append(token)
    text = comments.get("text") or " ".join(token.form for token in tokens)
    id_, english = comments.get("sent_id", ""), comments.get("text_en", "")
    return TokenisedSentence(text, tuple(tokens), id_, english)


def _token(line: str, place: str) -> Token | None:
    # `conllu` would take two spaces for a tab, and accept missing columns.
    cells = [" ".join(cell.split()) for cell in line.split("\t")]
    if len(cells) < _COLUMNS or any(cells[_COLUMNS:]):
        raise KinwordError(
            f"{place}: CoNLL-U has {_COLUMNS} columns, but this line has {len(cells)}. "
            "Separate the columns with tabs and write _ in empty ones."
        )
    try:
        token = parse_line("\t".join(cells), _FIELDS)
    except (ParseException, ValueError):
        token = None
    if token is None or token["id"] is None:
        raise KinwordError(
            f'{place}: "{cells[0][:40]}" is not a word\'s number. Begin the line with the number, '
            "or with # if it is a comment."
        )
    lemma, pos = ("" if token[field] == "_" else token[field] for field in ("lemma", "upos"))
    negative = (token["feats"] or {}).get("Polarity") == "Neg"
    return Token(token["form"], lemma, pos, negative) if isinstance(token["id"], int) else None
