"""Cognate pairs from parallel text or from two word lists (Hauer et al. 2019, section 5.3)."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from core.errors import KinwordError
from core.forms.alignment import Pair
from core.forms.letters import unaccented
from core.forms.word_alignment import SentencePair, aligned_words
from core.io import limits
from core.progress import Progress, Steps
from core.text.sentences import detach_quotes
from core.text.spelling import MARK, romanise

MOST_LINES = 200_000
THRESHOLD = 0.4  # The least edit similarity, as for most languages in the paper's Table 2.
_SHORTEST, _LONGEST_LINE = 4, 100
_LEMMA_THRESHOLD = 0.75  # A judgement: stricter, since no translation supports the pair.
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_APOSTROPHE = regex.compile(r"(?<=\p{L})[´'’ʼ]")
_ACCELERATOR = regex.compile(r"[&_](?=\p{L})")
_NOT_LATIN = regex.compile(r"[\p{L}--\p{Latin}--\p{Common}]", regex.V1)


class AlignedPair(NamedTuple):
    a: str
    b: str
    times: int


def words_in(text: str) -> list[str]:
    """The words of running text, in lower case. Programs' texts mark keys with & or _."""
    plain = detach_quotes(normalize("NFC", _ACCELERATOR.sub("", text).lower()))
    found = _WORD.findall(_APOSTROPHE.sub(MARK, plain))
    return [word for word in found if len(word) <= limits.WORD_LETTERS]


def extract_pairs(
    lines_a: Sequence[str],
    lines_b: Sequence[str],
    *,
    threshold: float = THRESHOLD,
    foreign: Collection[str] = (),
) -> Steps[list[AlignedPair]]:
    """Aligned words that are spelt alike, commonest first.

    As in the paper, words with digits or of under four letters are left out, and so are `foreign`
    ones (there, English). Words that stand untranslated in both texts count as foreign too.
    """
    if len(lines_a) != len(lines_b):
        raise KinwordError(
            f"The texts have {len(lines_a):,} and {len(lines_b):,} lines. "
            "Each line of one must translate the same line of the other."
        )
    limits.refuse_over(MOST_LINES, len(lines_a), what="lines", place="The parallel text")
    yield Progress(0.0, "Aligning the texts")
    sentences = list(zip(map(words_in, lines_a), map(words_in, lines_b), strict=True))
    usable = [s for s in sentences if all(0 < len(side) <= _LONGEST_LINE for side in s)]
    counts = Counter(aligned_words(usable)) if usable else Counter()
    foreign = _untranslated(usable).union(foreign)
    yield Progress(0.8, "Comparing the aligned words")
    return [
        AlignedPair(a, b, times)
        for (a, b), times in counts.most_common()
        if all(_may_be_cognate(word) and word not in foreign for word in (a, b))
        and Levenshtein.normalized_similarity(_in_latin(a), _in_latin(b)) >= threshold
    ]


def matching_words(words_a: Iterable[str], words_b: Iterable[str]) -> list[Pair]:
    """The pairs of words that are spelt alike, and more like each other than like any other."""
    a, b = sorted(set(words_a)), sorted(set(words_b))
    keys_a, keys_b = ([unaccented(_in_latin(word)) for word in side] for side in (a, b))
    best: dict[int, tuple[float, int]] = {}
    for start in range(0, len(a) if b else 0, 500):
        rows = cdist(keys_a[start : start + 500], keys_b, scorer=Levenshtein.normalized_similarity)
        for row, column in enumerate(np.argmax(rows, axis=1).tolist()):
            if rows[row, column] > best.get(column, (_LEMMA_THRESHOLD - 1e-6, 0))[0]:
                best[column] = rows[row, column], start + row
    return sorted((a[row], b[column]) for column, (_, row) in best.items())


def _in_latin(word: str) -> str:
    """Only words of other scripts are changed."""
    return romanise(word) if _NOT_LATIN.search(word) else word


def _may_be_cognate(word: str) -> bool:
    return len(word) >= _SHORTEST and not any(letter.isdigit() for letter in word)


def _untranslated(sentences: Sequence[SentencePair]) -> set[str]:
    """Words that, in over a third of their sentences, are in a trigram common to both texts."""
    alike: Counter[str] = Counter()
    for sides in sentences:
        a, b = (set(zip(side, side[1:], side[2:], strict=False)) for side in sides)
        alike.update({word for run in a & b for word in run})
    everywhere = Counter(word for a, _ in sentences for word in set(a))
    return {word for word, count in alike.items() if 3 * count > everywhere[word]}
