"""Areas that are sums or means of others: unions, income groups, a country among its regions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.tables.cube import Category
from core.tables.labels.vocabulary import word_list


class Union(NamedTuple):
    rank: int
    """The lowest is the best one to compare with."""
    name: str
    exact_name: str
    """It tells the union from its other compositions."""


def union_of(*texts: str) -> Union | None:
    for rank, union in enumerate(word_list("areas")["unions"]):
        for text in texts:
            if match := re.fullmatch(union["pattern"], text, re.IGNORECASE):
                members = int(match.groupdict().get("members") or 0)
                counted = f"the {members}-country {union['name'].removeprefix('the ')}"
                exact = counted if members else union.get("exact", "")
                return Union(100 * rank - members, union["name"], exact)
    return None


def whole_name(text: str) -> str:
    """The name for a row such as "Total" or "Koko maa", or nothing for any other."""
    if matches("total", text):
        return "all areas"
    return "the whole country" if matches("whole_country", text) else ""


def is_aggregate(*texts: str) -> bool:
    return any(union_of(text) or whole_name(text) or matches("group", text) for text in texts)


def parent_codes(codes: Sequence[str]) -> set[str]:
    """NUTS codes and Nordic municipal codes start with the code of the larger area."""
    nested = [
        code
        for code in codes
        if re.fullmatch(r"[A-Z]{2}[A-Z\d]{1,3}|\d{4}", code) and not union_of(code)
    ]
    is_numbering = any(code.isdigit() and len(code) not in (2, 4) for code in codes)
    if is_numbering or all(code.isalpha() for code in nested):
        return set()
    return {code[:end] for code in nested for end in range(2, len(code))}.intersection(codes)


def wider_codes(categories: Sequence[Category]) -> set[str]:
    """Regions that are listed among at least as many municipalities, whose sums they are."""
    wider = {c.code for c in categories if matches("wider", c.code) or matches("wider", c.label)}
    others = [c for c in categories if c.code not in wider and not is_aggregate(c.text, c.code)]
    return wider if len(wider) <= len(others) else set()


def matches(pattern: str, text: str) -> bool:
    """Whether one of the patterns in areas.toml is found in the text."""
    return re.search(word_list("areas")[pattern], text, re.IGNORECASE | re.VERBOSE) is not None
