"""Zero-shot inflection: with a related language's endings, and no example of the language.

This is the instance projection of Hauer et al. (2019), except that only the ending is projected.
The stem is already right, and projecting it there and back can only spoil it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import pairwise
from math import exp

from core.forms.alignment import Pair, align_cognates
from core.forms.examples import Example, ParadigmCell
from core.forms.inflector import Inflection
from core.forms.parallel import matching_words
from core.forms.reranker import Prediction
from core.forms.rules import Rule, SuffixRules
from core.forms.transducer.model import Scores, SourceWord, Transducer
from core.forms.transducer.templates import PROJECTION
from core.progress import Progress, Steps

# All are a judgement.
_RULES, _PROJECTIONS = 3, 4
_MOST_PAIRS = 4000
_ACCENT_CONTEXTS = 3
_ENOUGH_PAIRS = 50
"""With fewer pairs, a transducer learns more noise than sound correspondences."""
_UNCHANGED = Rule("", "", "")

Projecting = Callable[[str], Scores]


def inflect_zero_shot(
    cells: Sequence[ParadigmCell], related: Sequence[Example], pairs: Sequence[Pair] = ()
) -> Steps[list[Inflection]]:
    """`pairs` are cognates, the related word first. More are found between the lemmas."""
    yield Progress(0.0, "Finding cognates among the lemmas")
    rules = SuffixRules(related, {tag for cell in cells for tag in cell.tags})
    lemmas = sorted({cell.lemma for cell in cells})
    matched = matching_words(lemmas, (example.lemma for example in related))
    pairs = [*((theirs, ours) for ours, theirs in matched), *pairs][:_MOST_PAIRS]
    yield Progress(0.2, "Learning the sound correspondences")
    project = _projection(pairs) if len(pairs) >= _ENOUGH_PAIRS else _accentuation(lemmas, rules)
    inflections = []
    for number, cell in enumerate(cells):
        yield Progress(0.5 + number / len(cells) / 2, "Inflecting")
        inflections.append(_inflect(cell, rules, project))
    return inflections


def _projection(pairs: Sequence[Pair]) -> Projecting:
    sources, alignments = [SourceWord(word) for word, _ in pairs], align_cognates(pairs)
    transducer = Transducer.train(sources, alignments, templates=PROJECTION)
    return lambda word: transducer.best([SourceWord(word)], _PROJECTIONS)[0] or {word: 0.0}


def _accentuation(lemmas: Sequence[str], rules: SuffixRules) -> Projecting:
    """Adds the accents that the lemmas put on a letter after several others, and never omit there.

    So Kashubian `kò`, `gò` and `pò` turn Polish `-kowi` into `-kòwi`.
    """
    bigrams = {bigram for lemma in lemmas for bigram in pairwise(lemma)}
    variety = Counter(letter for _, letter in bigrams)
    accented = {
        (before, rules.respelt(letter)): letter
        for before, letter in sorted(bigrams, key=lambda bigram: (variety[bigram[1]], bigram))
        if variety[letter] >= _ACCENT_CONTEXTS and (before, rules.respelt(letter)) not in bigrams
    }
    return lambda word: {word[0] + "".join(accented.get(p, p[1]) for p in pairwise(word)): 0.0}


def _inflect(cell: ParadigmCell, rules: SuffixRules, project: Projecting) -> Inflection:
    probs = rules.rules(cell) or {_UNCHANGED: 1.0}
    forms: dict[str, float] = defaultdict(float)
    for rule in nlargest(_RULES, probs, key=probs.__getitem__):
        theirs = rule.apply(rules.respelt(cell.lemma))
        if rule == _UNCHANGED:
            forms[cell.lemma] += probs[rule]
            continue
        for ours, score in project(theirs).items():
            forms[_with_own_stem(cell.lemma, rule, theirs, ours)] += probs[rule] * exp(score)
    best = sorted(forms, key=forms.__getitem__, reverse=True)
    return Inflection([Prediction(form, forms[form]) for form in best], has_new_tags=True)


def _with_own_stem(lemma: str, rule: Rule, theirs: str, ours: str) -> str:
    """The lemma's stem with the affixes of `ours`, which is the projection of `theirs`.

    The stem's last letter goes with the ending, which may have changed it.
    """
    (cut,) = align_cognates([(theirs, ours)])
    start, kept = len(rule.prefix) + 1, len(lemma) - len(rule.removed)
    if lemma[kept - 1] == theirs[start + kept - 2] and cut[start + kept - 1]:
        kept -= 1
    return "".join([*cut[: start * bool(rule.prefix)], lemma[:kept], *cut[start + kept :]])
