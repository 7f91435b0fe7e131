"""The ranked candidates, as tables to export."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from core.cognates.ranking import Ranking, places_within
from core.cognates.verdicts import pair_of
from core.errors import KinwordError
from core.export.spreadsheets import RankedPair, candidates_table, sources_table
from core.io.sheet_output import OutputSheet
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.export.gathering import lexicon
from kinword.lexicon.lookup import loaded_language


def candidate_tables(
    store: Store, languages: Sequence[str], top: int, at_least: float
) -> tuple[list[OutputSheet], list[str]]:
    """Candidates between the languages (or of one with all others), their sources, and remarks."""
    rankings = (ranking_in_use(store, a, b) for a, b in _language_pairs(store, languages))
    ranked = [ranking for ranking in rankings if ranking is not None]
    if not ranked:
        raise KinwordError(
            "These languages have not been ranked yet. Open them on Explore, "
            "or run `kinword train LANG LANG`."
        )
    rows = [row for ranking in ranked for row in _best(store, ranking, top, at_least)]
    found = words.words_by_id(store, {word for row in rows for word in (row.a, row.b)})
    made = {word.id for word in found.values() if word.is_model_made}
    kept = [row for row in rows if row.verdict or made.isdisjoint((row.a, row.b))]
    remarks = []
    if left_out := len(rows) - len(kept):
        remarks = [f"Undecided pairs with a starter or predicted word are left out: {left_out:,}."]
    listed = lexicon(store, {word: found[word] for row in kept for word in (row.a, row.b)})
    return [candidates_table(listed, kept), sources_table(listed)], remarks


def _language_pairs(store: Store, languages: Sequence[str]) -> list[tuple[str, str]]:
    asked = list(dict.fromkeys(loaded_language(store, language) for language in languages))
    loaded = [language.code for language in words.languages(store)]
    if len(asked) == 1:
        return [(asked[0], other) for other in loaded if other != asked[0]]
    return list(combinations(asked or loaded, 2))


def _best(store: Store, ranking: Ranking, top: int, at_least: float) -> Iterator[RankedPair]:
    likely, standings = ranking.only(ranking.probability >= at_least), decisions.standing(store)
    ranks = places_within(likely.a) + 1
    columns = (
        column[ranks <= top].tolist() for column in (likely.a, likely.b, ranks, likely.probability)
    )
    for a, b, rank, probability in zip(*columns, strict=True):
        standing = standings.get(pair_of(a, b))
        yield RankedPair(a, b, rank, probability, standing.name if standing else "")
