"""Predicting a cognate set's member in one language from its members in all the others.

The projector walks over the words of the nearest few languages, with every member aligned to each
as a witness. A proto-language is one more language.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from core.forms.alignment import align_by_similarity
from core.forms.projection_ensemble import Sources
from core.forms.projector import MOST_PAIRS, PRIOR, Projector, ProjectorSettings
from core.forms.reranker import CandidateForms, Prediction
from core.forms.saving import load_rows, save_rows
from core.forms.transducer.model import SourceWord
from core.forms.transducer.witnesses import MOST_LANGUAGES, Witness
from core.progress import Steps

Reflexes = Mapping[str, str]
"""A cognate set: each language's word."""

# Chosen on development data, but for the limit on witnesses, which bounds the time.
_WALKED, _MOST_WITNESSES = 3, 20
_PRIOR = PRIOR | {"language model": 0.0, "length": 0.25}
_PRIOR_SETS = 2
"""A language counts as if it also had this many words that are quite unlike the target's."""
_LANGUAGES_FILE = "languages.parquet"


@dataclass(frozen=True, eq=False)
class ReflexModel:
    """Predicts the words of one target language. `languages` are the others, nearest first."""

    languages: Sequence[str]
    projector: Projector

    @classmethod
    def train(
        cls,
        examples: Sequence[tuple[Reflexes, str]],
        words: Collection[str] = (),
        *,
        held_out: int = 0,
    ) -> Steps[Self]:
        """Learn from sets that each have another member, and from the target's word in each.

        `words` is the target's word list. Probabilities are calibrated on `held_out` examples.
        """
        languages = _nearest_first(examples[:MOST_PAIRS])
        sourced = [(_sources(languages, own), form) for own, form in examples[:MOST_PAIRS]]
        settings = ProjectorSettings(prior=PRIOR if words else _PRIOR, held_out=held_out)
        return cls(languages, (yield from Projector.from_cognates(sourced, settings, words)))

    def predict(self, sets: Sequence[Reflexes], *, top: int) -> Steps[list[list[Prediction]]]:
        """The likeliest forms for each set, which must have a word."""
        return self.projector.predict([_sources(self.languages, own) for own in sets], top=top)

    def candidates(self, sets: Sequence[Reflexes]) -> list[CandidateForms]:
        return self.projector.candidates([_sources(self.languages, own) for own in sets])

    def closest(self, sets: Sequence[Reflexes]) -> list[str]:
        """For each set, the form of least expected edit distance (minimum Bayes risk)."""
        found = self.candidates(sets)
        risks = (
            cdist(own.forms, own.forms, scorer=Levenshtein.distance)
            @ self.projector.reranker.probabilities(own)
            for own in found
        )
        return [own.forms[risk.argmin()] for own, risk in zip(found, risks, strict=True)]

    def save(self, folder: Path) -> None:
        self.projector.save(folder)
        save_rows(folder / _LANGUAGES_FILE, ("language",), [(own,) for own in self.languages])

    @classmethod
    def load(cls, folder: Path) -> Self:
        languages = [language for (language,) in load_rows(folder / _LANGUAGES_FILE)]
        return cls(languages, Projector.load(folder))


def examples_of(sets: Iterable[Reflexes], target: str) -> list[tuple[Reflexes, str]]:
    """The sets that can teach the target language, each without its word and with it."""
    return [(without(own, target), own[target]) for own in sets if target in own and len(own) > 1]


def without(reflexes: Reflexes, language: str) -> dict[str, str]:
    return {other: word for other, word in reflexes.items() if other != language}


def _nearest_first(examples: Sequence[tuple[Reflexes, str]]) -> list[str]:
    alike: dict[str, list[float]] = defaultdict(list)
    for reflexes, form in examples:
        for language, word in reflexes.items():
            alike[language].append(Levenshtein.normalized_similarity(word, form))
    means = {language: sum(own) / (len(own) + _PRIOR_SETS) for language, own in alike.items()}
    return sorted(means, key=lambda language: (-means[language], language))[:MOST_LANGUAGES]


def _sources(languages: Sequence[str], reflexes: Reflexes) -> Sources:
    """Languages that training has not seen are used only in a set that has no others."""
    known = [(n, reflexes[own]) for n, own in enumerate(languages) if own in reflexes]
    walked = [word for _, word in known] or sorted(reflexes.values())
    return [
        SourceWord(
            word,
            witnesses=[
                Witness(language, align_by_similarity(word, other))
                for language, other in known[:_MOST_WITNESSES]
            ],
        )
        for word in walked[:_WALKED]
    ]
