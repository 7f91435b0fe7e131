"""Sentences from a CoNLL-U treebank or from plain text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from core.errors import KinwordError
from core.io import limits
from core.io.files import File

_COLUMNS = 10
_TOKEN_ID = re.compile(r"\d+(?P<extra>[-.]\d+)?")
_CONLLU_LINE = re.compile(r"^(# *(sent_id|text) *=|\d+(\t[^\t\n]*){5})", re.MULTILINE)
_BREAK = regex.compile(r"\n|(?<=[.!?…][\"”»]?) +(?=[\"“«]?\p{Lu})")
_WORD = regex.compile(r"\w+(?:[-'’´]\w+)*|[^\w\s]")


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
class Sentence:
    text: str
    tokens: tuple[Token, ...]
    id: str = ""
    english: str = ""


def read_sentences(file: File) -> list[Sentence]:
    """CoNLL-U if the name or the content says so, or else a sentence a line."""
    text = file.text()
    if file.suffix in (".conllu", ".conll") or _CONLLU_LINE.search(text):
        return read_treebank(file.name, text)
    lines = [" ".join(line.split()) for line in _lines(file.name, text)]
    return [plain_sentence(line) for line in lines if line]


def split_sentences(text: str) -> list[Sentence]:
    """Running text, cut at line breaks and wherever a capital follows the end of a sentence."""
    pieces = (" ".join(piece.split()) for piece in _BREAK.split(text))
    return [plain_sentence(piece) for piece in pieces if piece]


def plain_sentence(text: str) -> Sentence:
    return Sentence(text, tuple(map(Token, _WORD.findall(text))))


def read_treebank(name: str, text: str) -> list[Sentence]:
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


def _sentence(name: str, lines: list[tuple[int, str]]) -> Sentence:
    comments, tokens = {}, []
    for number, line in lines:
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            comments[key.strip()] = " ".join(value.split())
        elif token := _token(line, f"{name}, line {number}"):
            tokens.append(token)
    text = comments.get("text") or " ".join(token.form for token in tokens)
    return Sentence(text, tuple(tokens), comments.get("sent_id", ""), comments.get("text_en", ""))


def _token(line: str, place: str) -> Token | None:
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) < _COLUMNS or any(cells[_COLUMNS:]):
        raise KinwordError(
            f"{place}: CoNLL-U has {_COLUMNS} columns, but this line has {len(cells)}. "
            "Separate the columns with tabs and write _ in empty ones."
        )
    if not (found := _TOKEN_ID.fullmatch(cells[0])):
        raise KinwordError(
            f'{place}: "{cells[0][:40]}" is not a word\'s number. Begin the line with the number, '
            "or with # if it is a comment."
        )
    lemma, pos = ("" if cell == "_" else cell for cell in cells[2:4])
    return None if found["extra"] else Token(cells[1], lemma, pos, "Polarity=Neg" in cells[5])
