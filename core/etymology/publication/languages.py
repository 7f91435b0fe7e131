"""The order in which an entry lists its languages, and what it calls them."""

from functools import cache

from core.lexicon.languages import language_name

# The branches of Uralic, each from west to east or from north to south, as handbooks have them.
_BRANCHES = (
    "sma sju sje smj sme smn sms sia sjd sjt",
    "fin fit fkv izh krl olo lud vep vot est vro liv",
    "myv mdf",
    "mhr mrj",
    "udm kpv koi",
    "kca mns hun",
    "nio enf enh yrk sel xas mtm",
)
_PLACES = {
    code: (branch, place)
    for branch, codes in enumerate(_BRANCHES)
    for place, code in enumerate(codes.split())
}


def branch_of(language: str) -> int:
    """All languages outside Uralic count as one branch, the last."""
    return _PLACES.get(language, (len(_BRANCHES), 0))[0]


@cache
def language_order(language: str, head: str) -> tuple[object, ...]:
    """A key that sorts the head language first, then the rest of its branch, then the others."""
    branch = branch_of(language)
    far = branch != branch_of(head)
    return language != head, far, branch, _PLACES.get(language, ()), language_name(language)


@cache
def short_name(language: str, head: str) -> str:
    """In a Sami dictionary Inari Sami is "Inari"."""
    name = language_name(language)
    return name.removesuffix(" Sami") if language_name(head).endswith(" Sami") else name
