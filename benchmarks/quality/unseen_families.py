"""Recall@1 on distant pairs of a family that training has not seen: whole lists, no concepts.

LexStat learns correspondences from words of the same concept. So it runs twice: with the pairs
that SCA finds each other's best as its concepts, which is all that the others know, and with the
lists' true concepts, which hold the answers among them. The first run pre-trains the transfer
network without each family, which takes a minute or two a family.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from benchmarks.data.families import SPLITS, DoculectPair, measured_pairs
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import all_scores, print_figures, table_recall
from benchmarks.quality.lingpy_peers import Peer
from benchmarks.quality.options import option_parser
from benchmarks.weights.transfer import family_left_out
from core.cognates.ranker import Ranker
from core.cognates.ranker.short_lists import AllPairs
from core.cognates.scorer import Evidence, Scorer
from core.progress import finish
from kinword.cognates.benchmark_sets import WordLists

System = Callable[[str, DoculectPair, WordLists], Scorer]


def main() -> None:
    options = option_parser(__doc__).parse_args()
    systems = (PEERS if options.peers else {}) | {
        "Kinword, no transfer": _no_transfer,
        "Kinword": ranker_without,
    }
    print_header("Family", "Pairs", "Cognates", *systems)
    means = []
    for family in SPLITS[options.split]:
        pairs = measured_pairs(family)
        means.append([mean_recall(system, family, pairs) for system in systems.values()])
        cognates = sum(len(pair.sharing("cognate_set")) for pair in pairs)
        print_figures(family, len(pairs), cognates, *means[-1])
    print_figures("Mean", "", "", *np.mean(means, axis=0))


def mean_recall(system: System, family: str, pairs: list[DoculectPair]) -> float:
    found = []
    for pair in pairs:
        lists = pair.word_lists()
        scores = all_scores(system(family, pair, lists), lists.a, lists.b)
        found.append(table_recall(scores, lists.cognates))
    return float(np.mean(found))


def ranker_without(family: str, _: DoculectPair, lists: WordLists) -> Ranker:
    """The default ranker, with no weights that were learned from `family`."""
    settings = {"pretrained": family != "Indo-European"}
    with family_left_out(family):
        return finish(Ranker.train(Evidence(lists.a, lists.b), settings=settings))


def _no_transfer(family: str, pair: DoculectPair, lists: WordLists) -> Scorer:
    return replace(ranker_without(family, pair, lists), all_pairs=AllPairs())


def _sca(_: str, pair: DoculectPair, __: WordLists) -> Scorer:
    return Peer(segments=_segments(pair))


def _lexstat(family: str, pair: DoculectPair, lists: WordLists) -> Scorer:
    scores = all_scores(_sca(family, pair, lists), lists.a, lists.b)
    backward = scores.argmax(axis=0)
    mutual = [
        (lists.a.words[i].spelling, lists.b.words[j].spelling)
        for i, j in enumerate(scores.argmax(axis=1))
        if backward[j] == i
    ]
    return Peer(mutual, _segments(pair))


def _lexstat_with_concepts(_: str, pair: DoculectPair, __: WordLists) -> Scorer:
    return Peer(pair.sharing("concept"), _segments(pair))


def _segments(pair: DoculectPair) -> dict[str, str]:
    return {form.spelling: form.segments for form in (*pair.a.forms, *pair.b.forms)}


PEERS: dict[str, System] = {
    "SCA": _sca,
    "LexStat": _lexstat,
    "LexStat, given the concepts": _lexstat_with_concepts,
}

if __name__ == "__main__":
    main()
