"""Reading lists of sentences to put in order: JSON Lines."""

import json

from core import limits
from core.errors import KinwordError
from core.files import File
from core.news.ordering.designs import MOST_SENTENCES


def read_lists(file: File) -> list[list[str]]:
    """Blank lines are skipped. Any other fault stops the reading, since output goes line by line."""
    lines = enumerate(file.text().replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)
    return [
        _sentences(line, f"{file.name}, line {number}") for number, line in lines if line.strip()
    ]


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
