"""The marks that refer from a label, a period or a value to a note below the table."""

import re

MARK = r"(?:[¹²³⁰⁴-⁹]{1,2}[)⁾]?|[†‡]|\(\d\d?\)|(?<=\s)\d\)|\[(?i:note )?\d\d?\])"

_AT_THE_END = re.compile(rf"(?<=\S)\s?(?:{MARK}|\*{{1,3}})$")


def without_mark(label: str) -> str:
    """`Finland¹`, `Finland (1)`, `Finland 1)`, `Finland*` and `Finland [note 1]` are `Finland`."""
    return _AT_THE_END.sub("", label)
