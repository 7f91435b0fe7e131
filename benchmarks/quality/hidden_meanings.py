"""Finnish to Sami on whole dictionaries, for inherited words whose meanings are hidden.

With labels, each of six folds is ranked by a model that has the other five, loans among them. Those
are also LexStat's concepts. South and Skolt Sami are for development, and North Sami is the test.

Kinword guesses a hidden meaning from the word's derivatives and compounds. That cannot help a word
whose meaning has drifted, so it is also measured without such guesses.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from benchmarks.data.finnish_sami import FOLDS, SPLITS, KnownPair, known_pairs, meanings_hidden
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import NO_ROWS, print_figures, recalls
from benchmarks.quality.lingpy_peers import Peer
from benchmarks.quality.options import option_parser
from core.cognates.ranker import Ranker
from core.cognates.scorer import Evidence, Label, Scorer, Vocabulary
from core.cognates.verdicts import Verdict
from core.progress import finish
from core.text.encoders import MEANING_ENCODER
from kinword.cognates.evidence import vocabulary
from kinword.console import get_encoder
from kinword.home import open_store
from kinword.meanings.building import refresh_space
from kinword.meanings.vectors import sense_vectors

Learner = Callable[[list[KnownPair]], Scorer]


def main() -> None:
    options = option_parser(__doc__).parse_args()
    print_header("Finnish to", "System", "Labels", "Inherited pairs", "MAR@1", "MAR@10")
    for sami in SPLITS[options.split]:
        with meanings_hidden(sami):
            store = open_store()
            get_encoder(MEANING_ENCODER)
            refresh_space(store)
            a, b = vocabulary(store, "fin"), vocabulary(store, sami)
            plain = [replace(x, meanings=sense_vectors(store, x.words)) for x in (a, b)]
        measure("Kinword", a, b, peers=False)
        measure("Kinword, no guessed meanings", *plain, peers=options.peers)


def measure(name: str, a: Vocabulary, b: Vocabulary, *, peers: bool) -> None:
    pairs = known_pairs(b.language)
    words_a, words_b = ({word.spelling: word for word in side.words} for side in (a, b))
    adapted = finish(Ranker.train(Evidence(a, b)))

    def fine_tuned(taught: list[KnownPair]) -> Scorer:
        labels = [Label(words_a[p.finnish], words_b[p.sami], p.verdict) for p in taught]
        return finish(Ranker.train(Evidence(a, b, labels), parent=adapted))

    labels = round(len(pairs) * (FOLDS - 1) / FOLDS)
    systems: list[tuple[str, int, Learner]] = [
        (name, 0, lambda _: adapted),
        (name, labels, fine_tuned),
    ]
    if peers:
        systems.append(("SCA", 0, lambda _: Peer()))
        systems.append(
            ("LexStat", labels, lambda taught: Peer([(p.finnish, p.sami) for p in taught]))
        )
    inherited = [pair for pair in pairs if pair.verdict is Verdict.COGNATE]
    wanted = [(pair.finnish, pair.sami) for pair in inherited]
    for title, count, learn in systems:
        ranked = []
        for fold in range(FOLDS):
            scorer = learn([pair for pair in pairs if pair.fold != fold])
            rows = [a.row_of[words_a[pair.finnish].id] for pair in inherited if pair.fold == fold]
            ranked += _ranked(scorer, a, b, rows)
        print_figures(b.language, title, count, len(wanted), *recalls(ranked, wanted)[:2])


def _ranked(
    scorer: Scorer, a: Vocabulary, b: Vocabulary, rows: list[int]
) -> list[tuple[str, object, float]]:
    """Homonyms of an unrelated word keep a place each."""
    asked = np.unique(np.array(rows, np.int32))
    found = finish(scorer.rank(a, b, top=10, rows_a=asked, rows_b=NO_ROWS))
    hidden = {pair.sami for pair in known_pairs(b.language)}
    return [
        (a.words[i].spelling, b.words[j].spelling if b.words[j].spelling in hidden else j, p)
        for i, j, p in zip(found.a, found.b, found.probability, strict=True)
    ]


if __name__ == "__main__":
    main()
