"""A word list with cognate ids and alignments, for EDICTOR and LingPy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from core.etymology.etymon import Etymon, Member
from core.etymology.publication.book import cited_works
from core.export.etymon_texts import citations_text, donors_text, proto_forms_text, role_text
from core.export.findings import GAP, Findings
from core.graphs import connected
from core.lexicon.entries import gloss_text

_HEADER = (
    "ID DOCULECT CONCEPT FORM TOKENS COGID ALIGNMENT BORID POS SENSES PROTO_FORM CITATION NOTE "
    "IPA ORIGIN ROLES DONOR"
)


def write_edictor(findings: Findings, path: Path) -> None:
    """A row for each word, concept and set. Words that loans join share a BORID; others have 0.

    Ids start at 1, because LingPy drops a row whose id is 0. The format has no quoting.
    LingPy's `Alignments` needs a column IPA, so that repeats the form.
    """
    lines = [_HEADER.replace(" ", "\t")]
    for number, row in enumerate(_rows(findings), start=1):
        lines.append("\t".join(" ".join(str(cell).split()) for cell in (number, *row)))
    cited = cited_works(findings.etymons, findings.bibliography)
    works = (f"{work.short} = {work.reference}" for work in cited)
    lines += [" ".join(("#", *line.split())) for line in (*findings.acknowledgements(), *works)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def _rows(findings: Findings) -> Iterator[Sequence[object]]:
    """Only a sure reflex has its etymon's number as COGID, since programs learn from that."""
    places: dict[int, list[tuple[Member, Etymon]]] = defaultdict(list)
    sets = defaultdict(list)
    for etymon in findings.etymons:
        aligned, bibliography = findings.aligned_tokens(etymon), findings.bibliography
        notes = proto_forms_text(etymon), citations_text(etymon, bibliography), etymon.note
        for member in etymon.members:
            places[member.word.id].append((member, etymon))
        for word in etymon.reflexes:
            sets[word.id].append((etymon.number, aligned[word.id], notes))
    loans = {word: n for n, group in enumerate(connected(findings.loans), 1) for word in group}
    used = (number for etymon in findings.etymons for number in (etymon.number, *etymon.merged))
    spare_numbers = count(max(used, default=0) + 1)
    for word in findings.word_list():
        about = loans.get(word.id, 0), word.pos, gloss_text(word.glosses)
        roles = "; ".join(f"{e.number}: {role_text(member, e)}" for member, e in places[word.id])
        donors = "; ".join(filter(None, (donors_text(*place) for place in places[word.id])))
        more = word.headword, word.origin.value, roles, donors
        own = sets[word.id] or [(next(spare_numbers), findings.tokens(word), ("", "", ""))]
        for number, alignment, notes in own:
            without_gaps = " ".join(token for token in alignment if token != GAP)
            for concept in findings.lexicon.meanings(word):
                named = word.language, concept, word.headword, without_gaps
                yield *named, number, " ".join(alignment), *about, *notes, *more
