"""Word lists to train the concept model on: samples of a family's, and one with made compounds."""

import random
from collections.abc import Iterator, Sequence

from benchmarks.data.families import Doculect, DoculectPair, Form, doculects

_MANY, _FEW, _MOST_CONCEPTS = 20, 8, 120
_SEGMENTS_A_PART = 4


def episodes(family: str, rng: random.Random) -> Iterator[list[Doculect]]:
    """From each file, some random doculects, and a few that are close to each other."""
    for listed in doculects(family).values():
        yield _shortened(rng.sample(listed, min(_MANY, len(listed))), rng)
        one = rng.choice(listed)
        closest = sorted(listed, key=lambda other: -DoculectPair(one, other).common("cognate_set"))
        yield _shortened(closest[:_FEW], rng)
    yield _compounded(_shortened(rng.sample(listed, _FEW), rng), rng)


def _shortened(listed: Sequence[Doculect], rng: random.Random) -> list[Doculect]:
    concepts = _concepts(listed)
    kept = set(rng.sample(concepts, min(_MOST_CONCEPTS, len(concepts))))
    return [Doculect(x.name, [form for form in x.forms if form.concept in kept]) for x in listed]


def _compounded(listed: Sequence[Doculect], rng: random.Random) -> list[Doculect]:
    """Some words get another concept's word before or after them.

    Compounds are cognate only if both their parts are, which few families' lists show.
    """
    concepts = _concepts(listed)
    shares = {concept: rng.random() ** 1.5 for concept in concepts}
    ways = {c: [(rng.choice(concepts), rng.choice((1, -1))) for _ in range(2)] for c in concepts}

    def compound(form: Form, by_concept: dict[str, Form]) -> Form:
        other, step = rng.choice(ways[form.concept])
        is_compound = rng.random() < shares[form.concept] and other in by_concept
        parts = [form, by_concept[other]][::step] if is_compound else [form]
        segments = " _ ".join(" ".join(x.segments.split()[:_SEGMENTS_A_PART]) for x in parts)
        return Form(segments, form.concept, " ".join(part.cognate_set for part in parts))

    lookups = ({form.concept: form for form in doculect.forms} for doculect in listed)
    return [
        Doculect(doculect.name, [compound(form, lookup) for form in doculect.forms])
        for doculect, lookup in zip(listed, lookups, strict=True)
    ]


def _concepts(listed: Sequence[Doculect]) -> list[str]:
    return sorted({form.concept for doculect in listed for form in doculect.forms})
