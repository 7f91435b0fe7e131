"""The names of the goods and services in a consumer price index."""

import re
from functools import cache
from typing import NamedTuple

from core.io.sheets import heading_key
from core.tables.labels.categories import in_categories
from core.tables.labels.facets import Facet
from core.tables.labels.phrases import is_plain, mid_sentence
from core.tables.labels.vocabulary import capitalised, word_list
from core.tables.readers.headings import HeadingKind

_CODE = re.compile(r"(?:CP(?:-HI)?)?(\d\d(?:\.?\d){0,4})(?= |$)")


class Product(NamedTuple):
    subject: str
    theme: str


def name_product(part: Facet, *, is_2018: bool) -> Product:
    """A known label decides, for the two editions of COICOP give some codes different meanings."""
    text = re.sub(r"^HICP - | \(HICP=.*\)$|^\d[\d.]*[a-z]? ", "", part.text)
    if known := _by_label(is_2018).get(key := heading_key(text)) or _by_label(not is_2018).get(key):
        return known
    match = _CODE.match(part.code) if part.kind is HeadingKind.COICOP else None
    number = match[1].replace(".", "") if match else ""
    if known := _by_code(is_2018).get(number):
        return known
    theme = _themes(is_2018).get(number[:2], "")
    if number and _CODE.fullmatch(text):
        return Product(f"prices in COICOP group {number}", theme or "Other goods and services")
    if text.isupper() or not is_plain(text):
        return Product(f"prices{in_categories([text])}", theme or text)
    name = re.sub(r"^(overall index|all items) ", "", mid_sentence(text))
    link = "" if name.startswith("excluding") else "of "
    return Product(f"prices {link}{name}", theme or capitalised(name))


def _themes(is_2018: bool) -> dict[str, str]:
    prices = word_list("prices")
    return prices["themes"] | (prices["2018"]["themes"] if is_2018 else {})


def _items(is_2018: bool) -> dict[str, list[str]]:
    old, new = word_list("prices")["items"], word_list("prices")["2018"]
    return {code: old[code] for code in new["kept"]} | new["items"] if is_2018 else old


@cache
def _by_code(is_2018: bool) -> dict[str, Product]:
    themes = _themes(is_2018)
    return {code: Product(item[0], themes[code[:2]]) for code, item in _items(is_2018).items()}


@cache
def _by_label(is_2018: bool) -> dict[str, Product]:
    products = {
        heading_key(label): Product(subject, theme)
        for theme, subject, *labels in word_list("prices")["special"]["groups"]
        for label in labels
    }
    for code, (_, *labels) in _items(is_2018).items():
        products |= dict.fromkeys(map(heading_key, labels), _by_code(is_2018)[code])
    return products
