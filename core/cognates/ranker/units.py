"""A language's units and endings, found from its word list.

A unit is a run of vowels or of consonants that recurs: a diphthong, a digraph or a cluster. An
ending is what many words end in after their root: an inflection or a derivational suffix.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from core.cognates.ranker.words import cached_per_vocabulary
from core.cognates.scorer import Vocabulary
from core.text.sounds import SoundClass, segments, sound_class

# The words that are read, and the share and number of them that must have a unit or an ending.
# Judgements, not tuned.
_SAMPLE = 5000
_UNIT_SHARE, _ENDING_SHARE, _FEWEST_WORDS = 0.0004, 0.004, 3
_LONGEST_ENDING = 4
"""In runs of vowels or consonants."""


@dataclass(frozen=True, slots=True)
class UnitInventory:
    """Both are in lower case."""

    units: frozenset[str]
    endings: frozenset[str]

    @classmethod
    def of(cls, spellings: Sequence[str]) -> "UnitInventory":
        step = len(spellings) // _SAMPLE + 1
        words = [_runs(spelling.lower()) for spelling in sorted(set(spellings))[::step]]

        def recurring(counts: Counter[str], share: float) -> frozenset[str]:
            least = max(share * len(words), _FEWEST_WORDS if share > _UNIT_SHARE else 2)
            return frozenset(text for text, count in counts.items() if count >= least)

        return cls(
            recurring(Counter(run for runs in words for run in set(runs)), _UNIT_SHARE),
            recurring(Counter(x for runs in words for x in _possible_endings(runs)), _ENDING_SHARE),
        )

    def split(self, spelling: str) -> list[str]:
        """The units, which join to the spelling. A rare cluster falls into known ones."""
        return [unit for run in _runs(spelling) for unit in self._known_parts(segments(run))]

    def stem(self, spelling: str) -> str:
        """The spelling without its longest ending. A word of one syllable stays whole."""
        endings = _possible_endings(_runs(spelling))
        return spelling.removesuffix(next((x for x in endings if x.lower() in self.endings), ""))

    def _known_parts(self, cells: list[str]) -> list[str]:
        parts = []
        while cells:
            starts = list(accumulate(cells))
            last = max((n for n, x in enumerate(starts) if x.lower() in self.units), default=0)
            parts.append(starts[last])
            cells = cells[last + 1 :]
        return parts


@cached_per_vocabulary
def inventory_of(vocabulary: Vocabulary) -> UnitInventory:
    return UnitInventory.of([word.spelling for word in vocabulary.words])


@lru_cache(maxsize=1 << 14)
def is_vowel(unit: str) -> bool:
    return sound_class(unit) == SoundClass.VOWEL


def _runs(spelling: str) -> list[str]:
    """Runs of vowels and of consonants. A mark joins the run before it. A space joins none."""
    runs: list[str] = []
    for cell in segments(spelling):
        is_inside = runs and cell[0].isalpha() and runs[-1][0].isalpha()
        if is_inside and (
            sound_class(cell) == SoundClass.MARK or is_vowel(cell) == is_vowel(runs[-1])
        ):
            runs[-1] += cell
        else:
            runs.append(cell)
    return runs


def _possible_endings(runs: list[str]) -> list[str]:
    """The word's ends that begin with a vowel after the first syllable's, the longest first."""
    vowels = [place for place, run in enumerate(runs) if is_vowel(run)]
    return ["".join(runs[place:]) for place in vowels[1:] if len(runs) - place <= _LONGEST_ENDING]
