"""The table of `kinword propose`."""

from collections.abc import Iterable, Iterator, Sequence

from core.errors import KinwordError
from core.etymology.proposal.concepts.clustering import concept_sets
from core.etymology.proposal.sets import Proposal
from core.lexicon.entries import Word
from core.progress import Report, ignore
from db.lexicon import dictionaries, words
from db.store import Store
from kinword.cognates.scoring import prepare_meanings
from kinword.etymology.linking import links_jobs
from kinword.etymology.proposing import all_sets, constraints
from kinword.etymology.root_cards import root_languages
from kinword.lexicon.lookup import IDENTIFYING, identifying_cells, loaded_language

Table = tuple[list[str], Iterator[list[object]]]


def proposal_table(
    store: Store, named: Sequence[str], *, by_concept: bool, report: Report = ignore
) -> Table:
    """The header and rows for these languages, or for all. What it needs is trained first."""
    languages = _languages(store, named)
    if by_concept:
        found = concept_sets(_with_concepts(store, languages), constraints(store))
    else:
        prepare_meanings(store, languages, report)
        for job in links_jobs(store, languages):
            job.up_to_date(store, report=report)
        found = all_sets(store, languages)
    last = "concept" if by_concept else "loan"
    header = ["set", "language", "word", "probability", last, *IDENTIFYING]
    return header, _rows(list(found), languages)


def _languages(store: Store, named: Sequence[str]) -> list[str]:
    chosen = sorted({loaded_language(store, text) for text in named}) or root_languages(store)
    if len(chosen) < 2:
        remedy = "Name two or more, or none" if named else "Add dictionaries with `kinword import`"
        raise KinwordError(f"Cognate sets need at least two languages. {remedy}.")
    return chosen


def _with_concepts(store: Store, languages: Sequence[str]) -> list[tuple[Word, str]]:
    is_starter = all(x.starter for x in words.languages(store) if x.code in languages)
    concepts = dictionaries.concepts(store, starter=is_starter)
    in_use = (word for language in languages for word in words.words(store, language))
    listed = [(word, concept) for word in in_use for concept in concepts.get(word.id, ())]
    if len({word.language for word, _ in listed}) < 2:
        raise KinwordError(
            "Fewer than two of the languages have words with a concept. Import a word list with "
            "the columns language, concept and word, or leave out --by-concept."
        )
    return listed


def _rows(found: Iterable[Proposal], languages: Sequence[str]) -> Iterator[list[object]]:
    """A confirmed set may have words in other languages, which are left out."""
    shown = ((x.concept, [row.best for row in x.rows if row.language in languages]) for x in found)
    sets = ((concept, members) for concept, members in shown if len(members) > (not concept))
    for number, (concept, members) in enumerate(sets, 1):
        for member in members:
            word, loan = member.word, "" if member.loan is None else f"{member.loan:.6g}"
            cells = number, word.language, word.headword, f"{member.probability:.6g}"
            yield [*cells, concept or loan, *identifying_cells(word)]
