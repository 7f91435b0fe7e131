"""Public pairs of languages whose cognates are known, to compare models on."""

import json
from dataclasses import dataclass

from core.cognates.scorer import Evidence, Label
from core.cognates.verdicts import Verdict
from core.lexicon.languages import language_code, language_name
from core.progress import Steps
from kinword import catalogue
from kinword.cognates.wordlists import FINNIC_PAIRS, WordLists, load_pair
from kinword.home import data_folder

_TITLES = {"sami-algu": "Álgu", "uralex": "UraLex", "iecor": "IE-CoR"}


@dataclass(frozen=True, slots=True)
class BenchmarkSet:
    """`source` is a data set of the catalogue. The words have no glosses."""

    source: str
    a: str
    b: str

    @property
    def key(self) -> str:
        return f"{self.source} {self.a} {self.b}"

    @property
    def title(self) -> str:
        names = (language_name(language_code(code)) for code in (self.a, self.b))
        return f"{_TITLES[self.source]}: {' and '.join(names)}"

    def evidence(self) -> Steps[Evidence]:
        yield from catalogue.download(self.source)
        is_algu = self.source == "sami-algu"
        lists = _algu(self.a, self.b) if is_algu else load_pair(self.source, self.a, self.b)
        a, b = lists.a.words, lists.b.words
        labels = [Label(a[i], b[j], Verdict.COGNATE) for i, j in lists.cognates.tolist()]
        return Evidence(lists.a, lists.b, labels)


BENCHMARK_SETS = {
    found.key: found
    for found in [
        *(BenchmarkSet("sami-algu", *p) for p in [("sme", "sms"), ("sma", "sme"), ("sma", "sms")]),
        *(BenchmarkSet("uralex", *pair) for pair in FINNIC_PAIRS),
        *(BenchmarkSet("iecor", *pair) for pair in [("spa", "por"), ("dan", "swe")]),
    ]
}


def _algu(a: str, b: str) -> WordLists:
    words, cognates = (
        json.loads((data_folder() / "sami-algu" / name).read_text(encoding="utf-8"))
        for name in ("sami_vocabs.json", "sami_cognates.json")
    )
    return WordLists.of({a: words[a], b: words[b]}, [pair[:2] for pair in cognates[f"{a}-{b}"]])
