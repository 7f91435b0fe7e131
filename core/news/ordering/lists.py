"""Reading lists of sentences to put in order."""

import json

from core import limits
from core.errors import KinwordError
from core.files import File
from core.news.ordering.designs import MOST_SENTENCES


def read_lists(file: File) -> list[list[str]]:
    """JSON Lines. A faulty line stops the reading, since skipping it would shift the output."""
    lines = enumerate(file.text().replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)
    return [
        _sentences(line, f"{file.name}, line {number}") for number, line in lines if line.strip()
    ]


def read_typed(text: str) -> list[str]:
    """A sentence on each line."""
    sentences = [line.strip() for line in text.splitlines() if line.strip()]
    if len(sentences) < 2:
        raise KinwordError("Write two or more sentences, one on each line.")
    limits.refuse_over(MOST_SENTENCES, len(sentences), what="sentences", place="The text")
    return sentences


def _sentences(line: str, place: str) -> list[str]:
    try:
        found = json.loads(line)
        # Fails on anything but text, and on half a surrogate pair, which JSON allows.
        "".join(found).encode()
    except (ValueError, TypeError, RecursionError):
        found = None
    if not isinstance(found, list):
        raise KinwordError(
            f"{place} is not a JSON list of sentences. Write each paragraph on one line, like "
            '["Prices rose.", "They had fallen."].'
        )
    limits.refuse_over(MOST_SENTENCES, len(found), what="sentences", place=place)
    return found
