"""How well sets keep compounds' parts apart, and how well irregularity finds a wrong decision.

Usage: python -m benchmarks.quality.set_checks [dev|test]
"""

import random
import sys

from rapidfuzz import fuzz, process
from sklearn.metrics import roc_auc_score

from benchmarks.data import algu
from benchmarks.markdown import print_header, print_row
from core.cognates.correspondences import Correspondences, correspondences_in
from core.cognates.ranker.learning import shipped_weights
from core.cognates.ranker.unit_alignment import align_in_units
from core.cognates.verdicts import Verdict, pair_of
from core.etymology.sets import cognate_sets, unlike_words
from core.graphs import connected
from core.lexicon.entries import Word
from core.review.decisions import Standing

COMPOUNDS = 1000


def sets_of(pairs):
    standings = {pair_of(a.id, b.id): Standing(Verdict.COGNATE, ()) for a, b in pairs}
    return cognate_sets(standings, {word.id: word for pair in pairs for word in pair})


def made_compounds(by_languages, rng):
    """Two words of one language written together, confirmed with the cognate of each."""
    for _ in range(COMPOUNDS):
        step = rng.choice((1, -1))
        (head, of_head), (tail, of_tail) = (
            pair[::step] for pair in rng.sample(rng.choice(by_languages), 2)
        )
        spelling = head.spelling + tail.spelling
        compound = Word(0, head.language, spelling, spelling)
        yield sets_of([(compound, of_head), (compound, of_tail)])


def look_alikes(pairs, vocabulary, rng):
    """One wrong pair for every twenty: a word with the non-cognate that is spelled most like it."""
    known, spellings = set(pairs), [word.spelling for word in vocabulary]
    for word, _ in rng.sample(pairs, len(pairs) // 20):
        nearest = process.extract(word.spelling, spellings, scorer=fuzz.ratio, limit=10)
        yield next(p for *_, row in nearest if (p := (word, vocabulary[row])) not in known)


def main(part="test"):
    rng, words = random.Random(0), algu.vocabularies()
    pairs = {
        (a, b): [(words[a].words[i], words[b].words[j]) for i, j in rows]
        for (a, b), rows in algu.split(part).test.items()
    }
    every = [pair for between in pairs.values() for pair in between]
    expert, found = connected(every), sets_of(every)
    divided = {word for cognates in found for word in cognates.compounds}
    cut = sum(any(word.id in divided for word in group) for group in expert)
    warned = sum(bool(unlike_words(cognates.words)) for cognates in found)
    outcomes = list(made_compounds(list(pairs.values()), rng))
    apart = sum(len(sets) == 2 for sets in outcomes)
    noticed = sum(len(sets) == 2 or bool(unlike_words(sets[0].words)) for sets in outcomes)
    print_header("Measure", "Result")
    print_row("Álgu sets divided at a supposed compound", f"{cut} of {len(expert)}")
    print_row("Álgu sets marked for a check", f"{warned} of {len(found)}")
    print_row("Made compounds whose sets stay apart", f"{apart / COMPOUNDS:.1%}")
    print_row("Made compounds kept apart or marked for a check", f"{noticed / COMPOUNDS:.1%}")
    for (a, b), between in pairs.items():
        wrong = list(look_alikes(between, words[b].words, rng))
        spellings = [(x.spelling.lower(), y.spelling.lower()) for x, y in between + wrong]
        columns = align_in_units(shipped_weights(), words[a], words[b], spellings)
        table = Correspondences(between + wrong, list(map(correspondences_in, columns)))
        ranked = table.least_regular(len(spellings))
        area = roc_auc_score([r.pair not in wrong for r in ranked], [r.regularity for r in ranked])
        print_row(f"Wrong look-alikes found by irregularity, {a}-{b} (ROC AUC)", f"{area:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
