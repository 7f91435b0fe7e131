"""The word lists of `cognate-lists`, by language family, and the pairs of them that are measured.

Six families have distant pairs. In alphabetical order they go by turns to the development split
and to the test split.
"""

import csv
import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from core.errors import KinwordError
from kinword.cognates.benchmark_sets import WordLists
from kinword.home import data_folder

FAMILIES = {
    "Austroasiatic": ["AustroAsiatic"],
    "Austronesian": ["Austronesian"],
    "Indo-European": ["IndoEuropean", "Romance"],
    "Japonic": ["Japanese"],
    "Pama-Nyungan": ["PamaNyungan"],
    "Sino-Tibetan": ["SinoTibetan", "Chinese", "Bai"],
    "Uralic": ["Uralic", "ObUgrian"],
}
"""The names of each family's files."""
SPLITS = {
    "dev": ("Austroasiatic", "Indo-European", "Sino-Tibetan"),
    "test": ("Austronesian", "Pama-Nyungan", "Uralic"),
}
PAIRS_A_FAMILY = 8
# A distant pair has cognates for at most this share of its common concepts.
_DISTANT = 0.4
_FEWEST_COGNATES = 25


@dataclass(frozen=True, slots=True)
class Form:
    """`segments` are IPA, with spaces between them."""

    segments: str
    concept: str
    cognate_set: str

    @property
    def spelling(self) -> str:
        return self.segments.replace(" ", "")


@dataclass(frozen=True, eq=False)
class Doculect:
    name: str
    forms: list[Form]


@dataclass(frozen=True, eq=False)
class DoculectPair:
    a: Doculect
    b: Doculect

    def word_lists(self) -> WordLists:
        """Without concepts. Homophones are one word."""
        rows_a, rows_b = (
            {word: row for row, word in enumerate(sorted({form.spelling for form in side.forms}))}
            for side in (self.a, self.b)
        )
        cognates = [(rows_a[x], rows_b[y]) for x, y in self.sharing("cognate_set")]
        return WordLists.of({"qaa": list(rows_a), "qab": list(rows_b)}, cognates)

    def sharing(self, field: str) -> list[tuple[str, str]]:
        """The pairs of spellings with the same "concept" or the same "cognate_set"."""
        groups = defaultdict(lambda: ([], []))
        for side, doculect in enumerate((self.a, self.b)):
            for form in doculect.forms:
                groups[getattr(form, field)][side].append(form.spelling)
        return sorted({pair for group in groups.values() for pair in product(*group)})

    def common(self, field: str) -> int:
        """The number of concepts, or of cognate sets, that both have."""
        a, b = ({getattr(form, field) for form in side.forms} for side in (self.a, self.b))
        return len(a & b)


def measured_pairs(family: str, *, distant: bool = True) -> list[DoculectPair]:
    """A fixed sample of the family's distant pairs, or of its other ones."""
    pairs = [
        pair
        for pair in related_pairs(family)
        if (pair.common("cognate_set") <= _DISTANT * pair.common("concept")) == distant
    ]
    return random.Random(0).sample(pairs, min(PAIRS_A_FAMILY, len(pairs)))


@cache
def related_pairs(family: str) -> list[DoculectPair]:
    """Doculects of one file with enough cognates to measure on."""
    files = doculects(family).values()
    pairs = (DoculectPair(*two) for file in files for two in combinations(file, 2))
    return [pair for pair in pairs if pair.common("cognate_set") >= _FEWEST_COGNATES]


def doculects(family: str) -> dict[str, list[Doculect]]:
    """Those of each of the family's files, by its name. A loan (a negative set) is in no set."""
    folder = data_folder() / "cognate-lists"
    if not folder.exists():
        raise KinwordError("cognate-lists is not downloaded. Run `kinword fetch cognate-lists`.")
    files = {}
    for path in sorted(path for name in FAMILIES[family] for path in folder.glob(f"*_{name}-*")):
        lines = [line for line in path.read_text("utf-8").splitlines() if line[:1] != "#"]
        forms = defaultdict(list)
        for n, row in enumerate(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)):
            cognate_set = row["COGID"] if int(row["COGID"]) > 0 else f"loan {n}"
            if any(map(str.isalpha, row["TOKENS"])):
                forms[row["DOCULECT"]].append(Form(row["TOKENS"], row["CONCEPT"], cognate_set))
        files[path.stem.split("_")[-1]] = [Doculect(*item) for item in forms.items()]
    return files
