"""Words' whole paradigms: the known forms, and predictions for the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from core.forms.examples import Cell
from core.forms.inflector import Inflection
from core.forms.layout import paradigm_cells
from core.forms.letters import shared_end
from core.forms.reading import Line
from core.forms.reranker import Prediction
from core.forms.tags import PARTS_OF_SPEECH, part_of_speech
from core.io import limits
from core.io.sheet_output import OutputSheet
from core.progress import Steps
from core.text.spelling import unify
from db.lexicon import words
from db.runs import Run
from db.store import Store
from kinword.forms.inflection import InflectionJob
from kinword.forms.knowledge import Forms, Knowledge

MOST_CELLS, MOST_LEMMAS = 100_000, 5000
_ALTERNATIVES = 4


class Status(StrEnum):
    KNOWN = auto()
    CORRECTED = auto()
    PREDICTED = auto()
    DOUBTFUL = auto()


@dataclass(frozen=True, slots=True)
class Filled:
    """A cell's line with its form. `others` are further known forms, or less likely predictions."""

    line: Line
    status: Status
    probability: float = 1.0
    others: Sequence[Prediction] = ()
    author: str = ""

    @property
    def is_predicted(self) -> bool:
        return self.status in (Status.PREDICTED, Status.DOUBTFUL)


def predicted(line: Line, inflection: Inflection, known: Forms) -> Filled:
    best, *others = (
        Prediction(known.as_written(f), p) for f, p in inflection.forms[:_ALTERNATIVES]
    )
    status = Status.DOUBTFUL if inflection.is_doubtful else Status.PREDICTED
    return Filled(line._replace(form=best.form), status, best.probability, others)


def parts_of_speech(known: Knowledge) -> list[str]:
    """Those that the language has paradigms for."""
    return sorted({part_of_speech(tags) for tags in known.tag_texts()})


def likeliest_part_of_speech(store: Store, known: Knowledge, lemma: str) -> str:
    """From the word's own forms, or else a dictionary, or else the lemmas that end most like it."""
    language, paradigms = known.imported.language, known.imported.by_lemma
    spelling, options = unify(lemma, language), parts_of_speech(known)
    if own := paradigms.get(spelling):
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
    lines = [Line(lemma, "", text) for lemma, pos in lemmas for text in cells_of[pos]]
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
    guesses = {lemma: likeliest_part_of_speech(store, known, lemma) for lemma in lemmas}
    return paradigms(store, run, known, list(guesses.items()))


def as_table(cells: Sequence[Filled]) -> OutputSheet:
    """UniMorph's three columns, and what each form rests on."""
    rows = [
        (cell.line.lemma, form, cell.line.tags_text, cell.status.value, round(cell.probability, 4))
        for cell in cells
        for form in (cell.line.form, *(() if cell.is_predicted else (f for f, _ in cell.others)))
    ]
    return OutputSheet("Paradigms", ("lemma", "form", "tags", "status", "probability"), rows)


def _given(known: Knowledge, line: Line, cell: Cell) -> Filled | None:
    if correction := known.corrections.get(cell):
        corrected = line._replace(form=correction.line.form)
        return Filled(corrected, Status.CORRECTED, author=correction.author)
    if written := known.imported.of(cell):
        others = [Prediction(form, 1.0) for form in written[1:]]
        return Filled(line._replace(form=written[0]), Status.KNOWN, others=others)
    return None
