"""What follows from the decisions: disputes and agreement, cached."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from core.cognates.verdicts import Pair, Verdict
from core.lexicon.entries import Word
from core.review.agreement import Agreement, agreements
from core.review.decisions import Decision, Standing
from db.cache import Latest, cached
from db.lexicon import words
from db.review.decision_cache import DecisionCache, decision_cache
from db.store import Store


@dataclass(frozen=True, eq=False)
class ReviewState:
    """Shared by all pages, and computed lazily. `words` has every decided word, without glosses."""

    decisions: DecisionCache
    words: dict[int, Word]
    words_revision: str

    @property
    def standings(self) -> dict[Pair, Standing]:
        return self.decisions.standings

    @cached_property
    def in_force(self) -> list[Decision]:
        """Each author's current decision on each pair, in the order they were made."""
        uids = {d.uid for standing in self.standings.values() for d in standing.decisions}
        return [decision for decision in self.decisions.log if decision.uid in uids]

    @cached_property
    def disputes(self) -> list[Pair]:
        return [pair for pair, standing in self.standings.items() if standing.verdict is None]

    @cached_property
    def agreements(self) -> list[Agreement]:
        return agreements(self.decisions.logs.values())

    @property
    def busiest_pair(self) -> tuple[str, str]:
        """The two languages with the most decided pairs between them."""
        between = self.decisions.by_languages
        return max(between, key=lambda languages: len(between[languages]), default=("", ""))

    def busiest_first(self, codes: Iterable[str]) -> list[str]:
        busiest = self.busiest_pair
        return sorted(codes, key=lambda code: code not in busiest)

    def cognates(self, language_a: str, language_b: str) -> list[tuple[Word, Word]]:
        """The pairs that stand as cognate, without loans, the word of `language_a` first."""
        languages = min(language_a, language_b), max(language_a, language_b)
        between = self.decisions.by_languages.get(languages, {})
        cognates = (p for p, standing in between.items() if standing.verdict is Verdict.COGNATE)
        pairs = ((self.words[a], self.words[b]) for a, b in cognates)
        return [(a, b) if a.language == language_a else (b, a) for a, b in pairs]


@cached()
def _latest(_store: Store) -> Latest[ReviewState | None]:
    return Latest(None)


def review_state(store: Store) -> ReviewState:
    """The same object for as long as no decision and no word changes."""
    latest = _latest(store)
    with latest.lock:
        current, revision, known = decision_cache(store), words.revision(store), latest.value
        if not known or known.words_revision != revision or not current.extends(known.decisions):
            known = ReviewState(DecisionCache(), {}, revision)
        if known.decisions is not current:
            since = current.log[len(known.decisions.log) :]
            new = {word for d in since for word in (d.a, d.b) if word not in known.words}
            decided = known.words | words.words_by_id(store, new, glosses=False)
            known = ReviewState(current, decided, revision)
        latest.value = known
        return known


def words_matching(store: Store, state: ReviewState, text: str) -> dict[int, int]:
    """The words whose headword or gloss has the text, each with its rank in its language."""
    languages = {language for pair in state.decisions.by_languages for language in pair}
    found = (words.search(store, language, text) for language in languages)
    return {word: rank for ids in found for rank, word in enumerate(ids)}
