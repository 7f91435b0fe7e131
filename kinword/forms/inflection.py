"""Drafting paradigms: training a language's inflector, and filling the cells that lack a form."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from core.forms.examples import ParadigmCell
from core.forms.inflector import Inflection, Inflector
from core.forms.letters import shared_end
from core.forms.reading import ParadigmLine, variants
from core.forms.reranker import Prediction
from core.forms.tags import PARTS_OF_SPEECH, paradigm_cells, part_of_speech
from core.io import limits
from core.io.sheet_output import OutputSheet
from core.lexicon.languages import language_name
from core.progress import Steps
from core.text.spelling import unify
from db.lexicon import words
from db.store import Store
from kinword.forms.knowledge import Forms, Knowledge, ParadigmInputs, knowledge
from kinword.forms.projection import REMEDY, FormMetrics
from kinword.jobs import Job, Lane, Outcome, Run

MOST_CELLS, MOST_LEMMAS = 100_000, 5000
_ALTERNATIVES = 4


@dataclass(frozen=True, slots=True)
class InflectionSettings:
    """`related` is a better-documented language whose paradigms are loaded, or empty."""

    related: str = ""


@dataclass(frozen=True)
class InflectionJob(Job[InflectionSettings, ParadigmInputs, FormMetrics, Inflector]):
    language: str

    kind = "inflection"
    name = "Inflection"
    lane = Lane.FORMS
    remedy = REMEDY

    @property
    def description(self) -> str:
        return language_name(self.language)

    def inputs(self, store: Store) -> ParadigmInputs:
        return knowledge(store, self.language).inputs

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> Inflector:
        return Inflector.load(folder)

    def work(
        self, store: Store, run: Run[InflectionSettings, ParadigmInputs, FormMetrics], folder: Path
    ) -> Steps[Outcome[ParadigmInputs, FormMetrics]]:
        known, related = knowledge(store, self.language), run.settings.related
        theirs = knowledge(store, related).examples() if related else []
        inflector = yield from Inflector.train(known.examples(), theirs, favoured=known.corrections)
        inflector.save(folder)
        helped = f", with {len(theirs):,} of {language_name(related)}" if theirs else ""
        message = (
            f"Learned from {len(inflector.examples):,} forms{helped}. "
            f"On held-out forms, {inflector.accuracy:.0%} of its first choices were right."
        )
        return Outcome(message, FormMetrics(inflector.accuracy), known.inputs)


class Status(StrEnum):
    KNOWN = auto()
    CORRECTED = auto()
    ABSENT = auto()
    PREDICTED = auto()
    DOUBTFUL = auto()


@dataclass(frozen=True, slots=True)
class Filled:
    """A cell's line with its form. `others` are further known forms, or less likely predictions."""

    line: ParadigmLine
    status: Status
    probability: float = 1.0
    others: Sequence[Prediction] = ()
    author: str = ""

    @property
    def forms(self) -> list[str]:
        """All the known forms, or the best prediction."""
        return [self.line.form, *(() if self.is_predicted else (f for f, _ in self.others))]

    @property
    def is_predicted(self) -> bool:
        return self.status in (Status.PREDICTED, Status.DOUBTFUL)


def predicted(line: ParadigmLine, inflection: Inflection, known: Forms) -> Filled:
    best, *others = (
        Prediction(known.as_written(f), p) for f, p in inflection.forms[:_ALTERNATIVES]
    )
    status = Status.DOUBTFUL if inflection.is_doubtful else Status.PREDICTED
    return Filled(line._replace(form=best.form), status, best.probability, others)


def parts_of_speech(known: Knowledge) -> list[str]:
    """Those that the language has paradigms for."""
    return sorted({part_of_speech(tags) for tags in known.tag_texts()})


def likeliest_part_of_speech(store: Store, known: Knowledge, lemma: str) -> str:
    """From the word's corrections or forms, a dictionary, or the lemmas that end most like it."""
    language, paradigms = known.imported.language, known.imported.by_lemma
    spelling, options = unify(lemma, language), parts_of_speech(known)
    corrected = [cell.tags for cell in known.corrections if cell.lemma == spelling]
    if own := corrected or paradigms.get(spelling):
        return Counter(map(part_of_speech, own)).most_common(1)[0][0]
    listed = {word.pos for word, _, _ in words.spelt(store, language, [spelling])}
    if in_dictionary := [option for option in options if PARTS_OF_SPEECH.get(option) in listed]:
        return in_dictionary[0]
    votes: Counter[str] = Counter()
    for other, paradigm in paradigms.items():
        votes[part_of_speech(next(iter(paradigm)))] += 4 ** min(shared_end(other, spelling), 6)
    return max(options, key=votes.__getitem__)


def paradigms(
    store: Store, run: Run, known: Knowledge, lemmas: Sequence[tuple[str, str]]
) -> Steps[list[Filled]]:
    """Every cell of each lemma, which comes with its part of speech."""
    texts = known.tag_texts()
    cells_of = {pos: paradigm_cells(texts, pos) for pos in {pos for _, pos in lemmas}}
    count = sum(len(cells_of[pos]) for _, pos in lemmas)
    limits.refuse_over(MOST_CELLS, count, what="forms", place="The list of paradigms")
    lines = [ParadigmLine(lemma, "", text) for lemma, pos in lemmas for text in cells_of[pos]]
    cells = [known.imported.cell_of(line) for line in lines]
    given = [_given(known, line, cell) for line, cell in zip(lines, cells, strict=True)]
    open_cells = [cell for cell, filled in zip(cells, given, strict=True) if not filled]
    inflector = InflectionJob(run.subject).result(store, run)
    inflections = iter((yield from inflector.inflect(open_cells)))
    return [
        filled or predicted(line, next(inflections), known.imported)
        for line, filled in zip(lines, given, strict=True)
    ]


def guessed_paradigms(
    store: Store, run: Run, known: Knowledge, lemmas: Sequence[str]
) -> Steps[list[Filled]]:
    """The same, with each lemma's likeliest part of speech."""
    limits.refuse_over(MOST_LEMMAS, len(lemmas), what="lemmas", place="The list")
    longest = max(map(len, lemmas), default=0)
    limits.refuse_over(limits.WORD_LETTERS, longest, what="letters", place="A line of the list")
    found = map(known.lemma_for, lemmas)
    guesses = {lemma: likeliest_part_of_speech(store, known, lemma) for lemma in found}
    return paradigms(store, run, known, list(guesses.items()))


def as_table(cells: Sequence[Filled]) -> OutputSheet:
    """UniMorph's three columns, and what each form rests on."""
    rows = [
        (cell.line.lemma, form, cell.line.tags_text, cell.status.value, round(cell.probability, 4))
        for cell in cells
        for form in cell.forms
    ]
    return OutputSheet("Paradigms", ("lemma", "form", "tags", "status", "probability"), rows)


def _given(known: Knowledge, line: ParadigmLine, cell: ParadigmCell) -> Filled | None:
    correction = known.corrections.get(cell)
    written = variants(correction.line.form) if correction else known.imported.of(cell)
    author, status = (correction.author, Status.CORRECTED) if correction else ("", Status.KNOWN)
    if not written:
        return Filled(line, Status.ABSENT, author=author) if correction else None
    others = [Prediction(form, 1.0) for form in written[1:]]
    return Filled(line._replace(form=written[0]), status, others=others, author=author)
