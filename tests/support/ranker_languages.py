"""Made-up related languages, whose cognates and sound changes are known."""

import random
from dataclasses import replace

import numpy as np

from core.cognates.ranker import Ranker
from core.cognates.scorer import Evidence, Label, Vocabulary
from core.cognates.verdicts import Verdict
from core.lexicon.entries import Gloss, Word
from core.progress import finish

MILD = str.maketrans("ptkaeu", "bdgåiü")
STRANGE = str.maketrans("ptksmlaeiou", "lsmkprouaei")
CYRILLIC = str.maketrans("ptksmnlrvjaeiou", "пткшмнлрвйаэиоу")


def roots(count, seed=0):
    generator, found = random.Random(seed), {}
    while len(found) < count:
        pattern = generator.choice(["CVCV", "CVCCV", "CVCVC"])
        letters = ("ptksmnlrvj" if kind == "C" else "aeiou" for kind in pattern)
        found["".join(map(generator.choice, letters))] = None
    return list(found)


def vocabulary(language, spellings, *, glossed=False):
    """The words in one row of two glossed vocabularies mean the same."""
    first = 1 + 10_000 * (ord(language) - ord("a"))
    words = [Word(first + row, language, text, text) for row, text in enumerate(spellings)]
    if glossed:
        words = [replace(w, glosses=(Gloss(f"meaning {n}", "eng"),)) for n, w in enumerate(words)]
    return Vocabulary(language, words)


def relatives(change, count=300, *, glossed=False):
    """Two vocabularies in which row `i` of one is cognate with row `i` of the other."""
    spellings = roots(count)
    changed = [spelling.translate(change) for spelling in spellings]
    return vocabulary("a", spellings, glossed=glossed), vocabulary("b", changed, glossed=glossed)


def verdicts(a, b, rows, verdict=Verdict.COGNATE):
    return [Label(a.words[row], b.words[row], verdict) for row in rows]


def trained(a, b, labels=(), others=(), **options):
    return finish(Ranker.train(Evidence(a, b, labels, others), **options))


def table(model, a, b):
    """The probability of every pair."""
    shape = (len(a.words), len(b.words))
    return model.score(a, b, *np.indices(shape, np.int32).reshape(2, -1)).reshape(shape)


def share_right(model, a, b, rows=slice(None)):
    return np.mean((table(model, a, b).argmax(axis=1) == np.arange(len(a.words)))[rows])
