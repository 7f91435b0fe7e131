"""Pairs of word lists with known cognates from many families, none Uralic, to pre-train on."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from benchmarks.data.etymological_wordnet import related_pairs as wordnet_pairs
from benchmarks.data.families import FAMILIES, Doculect, DoculectPair, Form, related_pairs
from core.errors import KinwordError
from kinword.cognates.benchmark_sets import WordLists, word_lists
from kinword.home import data_folder

# `backstromnorthernpakistan` mixes families, and IE-CoR has `listsamplesize`'s languages.
_SIGTYP_FAMILIES = {
    "abrahammonpa": "Sino-Tibetan",
    "allenbai": "Sino-Tibetan",
    "castrosui": "Kra-Dai",
    "davletshinaztecan": "Uto-Aztecan",
    "felekesemitic": "Afroasiatic",
    "hantganbangime": "Dogon",
    "hattorijaponic": "Japonic",
    "mannburmish": "Sino-Tibetan",
}
_MOST_WORDS = 200

Source = tuple[str, str]
"""A family and a data set."""


@cache
def sources() -> dict[Source, list[DoculectPair]]:
    found = {(f, "cognate-lists"): related_pairs(f) for f in FAMILIES if f != "Uralic"}
    for name, family in _SIGTYP_FAMILIES.items():
        found.setdefault((family, "sigtyp2022"), []).extend(_sigtyp(name))
    found["Indo-European", "iecor"] = list(_iecor())
    found["Indo-European", "wordnet"] = list(_wordnet())
    return found


def episode(pair: DoculectPair, rng: random.Random) -> WordLists:
    """About 200 words a side at most. Often some cognates lose their partner, and seldom all."""
    a, b = rng.sample([pair.a, pair.b], 2)
    sets_a, sets_b = ({form.cognate_set for form in side.forms} for side in (a, b))
    shared = sorted(sets_a & sets_b)
    rng.shuffle(shared)
    shared = shared[:_MOST_WORDS]
    some = max(40, int(len(shared) * rng.uniform(0.2, 0.8)))
    [kept] = rng.choices([len(shared), some, 0], [49, 49, 2])
    sides = []
    for side, (doculect, own) in enumerate(((a, sets_a - sets_b), (b, sets_b - sets_a))):
        wanted = shared[:kept] + shared[kept + side :: 2]
        wanted += rng.sample(sorted(own), min(len(own), max(_MOST_WORDS - len(wanted), 0)))
        chosen = set(wanted)
        sides.append(
            Doculect(doculect.name, [f for f in doculect.forms if f.cognate_set in chosen])
        )
    return DoculectPair(*sides).word_lists()


def _enough(doculects: list[Doculect]) -> Iterator[DoculectPair]:
    sets = {doculect: {form.cognate_set for form in doculect.forms} for doculect in doculects}
    return (DoculectPair(a, b) for a, b in combinations(sets, 2) if len(sets[a] & sets[b]) >= 25)


def _sigtyp(name: str) -> Iterator[DoculectPair]:
    path = data_folder() / "sigtyp2022" / name / "training-0.10.tsv"
    if not path.exists():
        raise KinwordError("sigtyp2022 is not downloaded. Run `kinword fetch sigtyp2022`.")
    forms = defaultdict(list)
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"):
        cognate_set = row.pop("COGID")
        for language, segments in row.items():
            if segments:
                forms[language].append(Form(segments, "", cognate_set))
    return _enough([Doculect(*item) for item in forms.items()])


def _iecor() -> Iterator[DoculectPair]:
    # Some lists are there twice, by name and by code.
    lists = {id(words): (name, words) for name, words in word_lists("iecor").items()}
    return _enough(
        [
            Doculect(name, [Form(word, "", s) for word in words for s in sorted(words[word])])
            for name, words in lists.values()
        ]
    )


def _wordnet() -> Iterator[DoculectPair]:
    links = defaultdict(list)
    for language, word, origin_language, origin in wordnet_pairs():
        links[language, origin_language].append((word, origin))
    for (a, b), pairs in links.items():
        if len(pairs) >= _MOST_WORDS:
            words = [Form(word, "", origin) for word, origin in pairs]
            origins = [Form(origin, "", origin) for _, origin in pairs]
            yield DoculectPair(Doculect(a, words), Doculect(b, origins))
