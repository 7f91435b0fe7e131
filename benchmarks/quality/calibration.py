"""The stated probability against the share of pairs that are related, in each band.

On dictionaries: the 20 best candidates of each Álgu word with a known cognate, with no labels.
On short lists: every pair of two lists of an unseen family. A cognate that the data does not list
counts as unrelated, so the shares are lower bounds.
"""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from benchmarks.data import algu
from benchmarks.data.algu_store import algu_store
from benchmarks.data.families import SPLITS, measured_pairs
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import NO_ROWS, all_scores, print_figures
from benchmarks.quality.options import option_parser
from benchmarks.quality.unseen_families import ranker_without
from core.cognates.ranker import Ranker
from core.progress import finish
from kinword.cognates.training import CANDIDATES_PER_WORD

BANDS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0)
Scored = Iterator[tuple[np.ndarray, np.ndarray]]
"""For each pair of languages, the probabilities of pairs of words and which are related."""


def main() -> None:
    parts = {
        "distant": partial(_short_lists, distant=True),
        "close": partial(_short_lists, distant=False),
        "dictionaries": partial(_dictionaries, glosses=False),
        "glossed": partial(_dictionaries, glosses=True),
    }
    parser = option_parser(__doc__, peers=False)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    options = parser.parse_args()
    bands = [f"{100 * low:.0f}-{100 * high:.0f}%" for low, high in pairwise(BANDS)]
    print_header("Stated / related (pairs)", *bands, "Largest gap")
    for part in options.parts or parts:
        stated, related = map(np.concatenate, zip(*parts[part](options.split), strict=True))
        print_figures(part, *_by_band(stated, related))


def _by_band(stated: np.ndarray, related: np.ndarray) -> list[object]:
    band, cells, gaps = np.digitize(stated, BANDS[1:-1]), [], []
    for inside in (band == n for n in range(len(BANDS) - 1)):
        if not inside.any():
            cells.append("")
            continue
        said, found = float(stated[inside].mean()), float(related[inside].mean())
        cells.append(f"{100 * said:.0f} / {100 * found:.0f} ({inside.sum():,})")
        gaps.append(abs(said - found))
    return [*cells, max(gaps)]


def _short_lists(split: str, *, distant: bool) -> Scored:
    for family in SPLITS[split]:
        for pair in measured_pairs(family, distant=distant):
            lists = pair.word_lists()
            stated = all_scores(ranker_without(family, pair, lists), lists.a, lists.b)
            related = np.zeros(stated.shape, bool)
            related[tuple(lists.cognates.T)] = True
            yield stated.ravel(), related.ravel()


def _dictionaries(split: str, *, glosses: bool) -> Scored:
    with algu_store(glosses=glosses) as store:
        words = {code: store.vocabulary(code) for code in algu.LANGUAGES}
        tested = {key: store.rows(key, rows) for key, rows in algu.split(split).test.items()}
    for (a, b), cognates in tested.items():
        model = finish(Ranker.train(algu.evidence(words, a, b, {})))
        for rows_a, rows_b in ((cognates[:, 0], NO_ROWS), (NO_ROWS, cognates[:, 1])):
            asked = {"rows_a": np.unique(rows_a), "rows_b": np.unique(rows_b)}
            found = finish(model.rank(words[a], words[b], top=CANDIDATES_PER_WORD, **asked))
            pairs = np.column_stack([found.a, found.b])
            yield found.probability, np.isin(pairs @ [1 << 32, 1], cognates @ [1 << 32, 1])


if __name__ == "__main__":
    main()
