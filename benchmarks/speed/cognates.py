"""The top 100 for every North against every Skolt Sami word, beside RapidFuzz on the same cores."""

import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks.data import algu
from benchmarks.data.algu_store import algu_store
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import NO_ROWS, print_figures
from benchmarks.speed.timing import time_command
from core.cognates.ranker.words import subset
from core.cognates.scorer import Rows, Scorer, Vocabulary
from core.progress import finish
from core.threads import core_count, in_blocks
from kinword.cognates.ranking import RankingJob
from kinword.cognates.scoring import scorer_in_use
from kinword.home import open_store

LANGUAGES = ("sme", "sms")
TOP = 100
WORDS_SCORED_EXHAUSTIVELY = 600
_SYLLABLES = ("", "ka", "tu", "pi", "se", "mo", "lu", "ra", "ni", "vo")


def main() -> None:
    print_header("Step", "Cost")
    with algu_store(LANGUAGES, glosses=True) as store:
        a, b = map(store.vocabulary, LANGUAGES)
        print_figures("`kinword train`, the first time", time_command("train", *LANGUAGES))
        store.confirm({LANGUAGES: algu.split().sample(500)[LANGUAGES]})
        print_figures("`kinword train`, after decisions", time_command("train", *LANGUAGES))
        print_figures(f"`kinword rank --top {TOP}`", time_command("rank", *LANGUAGES, "--top", TOP))
        model = finish(scorer_in_use(open_store(), RankingJob.of(*LANGUAGES)))
        cognates = store.rows(LANGUAGES, algu.split().test[LANGUAGES])

    def rank(a: Vocabulary, b: Vocabulary) -> None:
        # Copies, so that encoding the words is timed too.
        finish(model.rank(replace(a), replace(b), top=TOP, rows_b=NO_ROWS))

    print_figures("Shortlist recall", _shortlist_recall(model, a, b, cognates))
    ours, theirs = _timed(lambda: rank(a, b)), _timed(lambda: _rapidfuzz(a, b))
    print_figures(f"RapidFuzz `cdist`, {core_count()} threads", _seconds(theirs))
    print_figures(
        f"Kinword's top {TOP}", f"{_seconds(ours)}: {ours[0] / theirs[0]:.2f} of RapidFuzz"
    )
    larger = _ten_times(b)
    print_figures(
        f"Against {len(larger.words):,} new words", _seconds(_timed(lambda: rank(a, larger)))
    )


def _rapidfuzz(a: Vocabulary, b: Vocabulary) -> None:
    """Distances alone, in blocks that are thrown away: it picks no top 100."""
    queries, targets = ([word.spelling for word in side.words] for side in (a, b))

    def block(start: int, stop: int) -> None:
        process.cdist(queries[start:stop], targets, scorer=Levenshtein.distance, dtype=np.uint8)

    list(in_blocks(block, len(queries), size=1024))


def _shortlist_recall(model: Scorer, a: Vocabulary, b: Vocabulary, cognates: Rows) -> str:
    """Of the test cognates that scoring every pair puts in the top 100, those that `rank` finds."""
    rows = np.random.default_rng(0).permutation(np.unique(cognates[:, 0]))[
        :WORDS_SCORED_EXHAUSTIVELY
    ]
    every, exhaustive = np.arange(len(b.words), dtype=np.int32), set()
    for block in np.array_split(rows, 15):
        scores = model.score(a, b, np.repeat(block, len(every)), np.tile(every, len(block)))
        best = np.argpartition(-scores.reshape(len(block), -1), TOP)[:, :TOP]
        exhaustive |= set(zip(np.repeat(block, TOP).tolist(), best.ravel().tolist(), strict=True))
    wanted = exhaustive & set(map(tuple, cognates.tolist()))
    found = finish(model.rank(a, b, top=TOP, rows_a=rows, rows_b=NO_ROWS))
    kept = wanted & set(zip(found.a.tolist(), found.b.tolist(), strict=True))
    return f"{len(kept)} of {len(wanted)}, {len(kept) / len(wanted):.1%}"


def _ten_times(vocabulary: Vocabulary) -> Vocabulary:
    """Made-up words: each real one with a syllable put in after its third letter."""
    count = len(vocabulary.words)
    repeated = subset(vocabulary, np.tile(np.arange(count), len(_SYLLABLES)))
    words = [
        replace(
            word,
            id=10**6 + n,
            spelling=word.spelling[:3] + _SYLLABLES[n // count] + word.spelling[3:],
        )
        for n, word in enumerate(repeated.words)
    ]
    return replace(repeated, words=words)


def _timed(work: Callable[[], object]) -> tuple[float, float]:
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def _seconds(cost: tuple[float, float]) -> str:
    return f"{cost[0]:.1f} s ({cost[1]:.1f} s of CPU)"


if __name__ == "__main__":
    main()
