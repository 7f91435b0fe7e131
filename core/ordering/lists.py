"""Reading lists of sentences to put in order."""

import json
import re

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.ordering.orderer import MOST_SENTENCES

_REMEDY = 'Write each paragraph on one line, like ["Prices rose.", "They had fallen."].'


def read_lists(file: File) -> list[list[str]]:
    """JSON Lines, or one JSON list of lists. A fault stops it: a gap would shift the output."""
    text = file.text()
    whole = _parsed(text)
    if isinstance(whole, list) and whole and isinstance(whole[0], list):
        return [_sentences(each, f"{file.name}, list {n}") for n, each in enumerate(whole, start=1)]
    lines = enumerate(re.split(r"\r\n?|\n", text), start=1)
    lists = [_sentences(_parsed(one), f"{file.name}, line {n}") for n, one in lines if one.strip()]
    if not lists:
        raise KinwordError(f"{file.name} is empty. {_REMEDY}")
    return lists


def read_typed(text: str) -> list[str]:
    """A sentence on each line."""
    sentences = [line.strip() for line in text.splitlines() if line.strip()]
    if len(sentences) < 2:
        raise KinwordError("Write two or more sentences, one on each line.")
    limits.refuse_over(MOST_SENTENCES, len(sentences), what="sentences", place="The text")
    return sentences


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _sentences(found: object, place: str) -> list[str]:
    if not (isinstance(found, list) and all(map(_is_text, found))):
        raise KinwordError(f"{place} is not a JSON list of sentences. {_REMEDY}")
    limits.refuse_over(MOST_SENTENCES, len(found), what="sentences", place=place)
    return found


def _is_text(value: object) -> bool:
    """JSON allows half a surrogate pair, which is no character."""
    return isinstance(value, str) and not re.search(r"[\ud800-\udfff]", value)
