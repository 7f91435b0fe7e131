"""On Álgu's sets: what a second source adds to projection, and which reflexes are flagged.

`--dev` uses the development split.
"""

import sys
from collections import defaultdict
from statistics import fmean

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from benchmarks.data import algu
from benchmarks.quality.accuracy import print_table
from benchmarks.quality.projection import headwords, spelt
from core.forms.projector import MOST_PAIRS, Projector
from core.forms.reflexes import ReflexModel, examples_of
from core.forms.regularity import deviation, deviation_limit, expected_forms
from core.progress import finish


def sets_of(pairs: algu.Pairs) -> list[dict[str, str]]:
    """Each North Sami word with its shortest cognate in each other language."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for key in (key for key in pairs if "sme" in key):
        for pair in sorted(spelt(key, pairs), key=lambda pair: -len("".join(pair))):
            found[pair[key.index("sme")]].update(zip(key, pair, strict=True))
    return list(found.values())


def measure(target: str, split: algu.Split) -> list[str]:
    training, listed = examples_of(sets_of(split.train), target), headwords(target)
    tested = [(own, form) for own, form in examples_of(sets_of(split.test), target) if len(own) > 1]
    sets, forms = [own for own, _ in tested], [form for _, form in tested]
    projector = finish(Projector.from_pairs([(own["sme"], f) for own, f in training], listed))
    model = finish(ReflexModel.train(training, listed, held_out=MOST_PAIRS))
    predicted = projector.project(own["sme"] for own in sets), model.predict(sets, top=1)
    shares = [
        fmean(best.form == form for (best,), form in zip(finish(steps), forms, strict=True))
        for steps in predicted
    ]
    held_out = model.projector.held_out.items()
    limit = deviation_limit(deviation(training[n][1], expected_forms(own)) for n, own in held_out)
    expected = [expected_forms(own) for own in model.candidates(sets)]
    for words in (forms, [look_alike(own["sme"], form, listed) for own, form in tested]):
        shares.append(fmean(deviation(*case) > limit for case in zip(words, expected, strict=True)))
    return [target, f"{len(training):,} / {len(tested):,}", *(f"{100 * s:.1f}" for s in shares)]


def look_alike(source: str, cognate: str, listed: list[str]) -> str:
    """The listed word nearest to the source that is not the cognate, nor begins as it does."""
    others = [word for word in listed if word[:4] != cognate[:4]]
    return str(extractOne(source, others, scorer=Levenshtein.distance)[0])


def main() -> None:
    split = algu.split("dev" if "--dev" in sys.argv else "test")
    header = ["Target", "Sets", "Right from sme", "Right from both", "Reflexes flagged"]
    rows = [measure(target, split) for target in ("sms", "sma")]
    print_table("Per cent", [*header, "Look-alikes flagged"], rows)


if __name__ == "__main__":
    main()
