"""A word list with cognate ids and alignments, for EDICTOR and LingPy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from core.etymology.sets import Annotation
from core.export.findings import Findings, tokens
from core.graphs import connected
from core.lexicon.entries import gloss_text

_HEADER = (
    "ID DOCULECT CONCEPT FORM TOKENS COGID ALIGNMENT BORID POS SENSES PROTO_FORM CITATION NOTE "
    "IPA ORIGIN"
)


def write_edictor(findings: Findings, path: Path) -> None:
    """A row for each word, concept and set. Words that loans join share a BORID; others have 0.

    Ids start at 1, because LingPy drops a row whose id is 0. The format has no quoting.
    LingPy's `Alignments` needs a column IPA, so that repeats the form.
    """
    lines = [_HEADER.replace(" ", "\t")]
    for number, row in enumerate(_rows(findings), start=1):
        lines.append("\t".join(" ".join(str(cell).split()) for cell in (number, *row)))
    lines += [f"# {line}" for line in findings.acknowledgements()]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def _rows(findings: Findings) -> Iterator[Sequence[object]]:
    aligned = defaultdict(list)
    for number, word, alignment in findings.alignments():
        aligned[word.id].append((number, alignment, findings.annotations[number - 1]))
    loans = {word: n for n, group in enumerate(connected(findings.loans), 1) for word in group}
    spare_numbers = count(len(findings.sets) + 1)
    for word in findings.word_list():
        own = tokens(word)
        about = loans.get(word.id, 0), word.pos, gloss_text(word.glosses)
        more = word.headword, word.origin.value
        sets = aligned[word.id] or [(next(spare_numbers), own, Annotation())]
        for number, alignment, annotation in sets:
            notes = annotation.proto_form, annotation.citation, annotation.note
            for concept in findings.lexicon.meanings(word):
                named = word.language, concept, word.headword, " ".join(own)
                yield *named, number, " ".join(alignment), *about, *notes, *more
