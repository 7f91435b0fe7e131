"""What an etymon says about one of its words, item by item, to be added to that word's entry."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.cognates.verdicts import pair_of
from core.etymology.etymon import Direction, DonorForm, Etymon, Member, Role
from core.export.etymon_texts import citations_text, donors_of
from core.export.findings import Credit, Findings
from core.lexicon.entries import Gloss, origin_mark
from core.lexicon.languages import is_known, language_name

SIGNATURE = "Kinword: "

# What the other word is to a loan, and what a loan is to its base.
_TO_LOAN = {Direction.BORROWER: "borrowed", Direction.LENDER: "lent", Direction.UNKNOWN: "loan"}
_TO_BASE = {Direction.BORROWER: "lent", Direction.LENDER: "borrowed", Direction.UNKNOWN: "loan"}


@dataclass(frozen=True, slots=True)
class Etymology:
    """An addition to an entry. A `note` has its text as its `form`.

    `kind` is cognate, proto, borrowed (from), lent (to), loan, derived (from), derivative or note,
    with `?` after it if that is in doubt. `language` is a code, if there is one, and `label` the
    language's name or a proto-form's level. `source` is the dictionary that the form is from.
    """

    kind: str
    form: str
    credit: str
    language: str = ""
    label: str = ""
    pos: str = ""
    gloss: Gloss | None = None
    source: Credit | None = None


def etymologies_of(member: Member, etymon: Etymon, findings: Findings) -> Iterator[Etymology]:
    """A reflex gets the whole etymon. A loan or a derivative gets what concerns that word."""
    works = citations_text(etymon, findings.bibliography)
    credit = _listed(f"{SIGNATURE}etymon {etymon.number}", works)
    for other in etymon.members:
        if other is not member:
            yield from _of_member(member, other, credit, findings)
    for proto in etymon.proto_forms if member.role is Role.REFLEX else ():
        kind = "proto" + "?" * member.doubtful
        yield Etymology(kind, proto.form, _listed(credit, proto.level), label=proto.level)
    for donor in donors_of(member, etymon):
        yield _of_donor(donor, credit)
    if etymon.note:
        yield Etymology("note", " ".join(etymon.note.split()), credit)


def _of_member(own: Member, other: Member, credit: str, findings: Findings) -> Iterator[Etymology]:
    kind, linking = _relation(own, other)
    if not kind:
        return
    word = other.word
    standing = findings.standings.get(pair_of(own.word.id, word.id))
    authors = ", ".join(sorted(d.author for d in standing.upheld)) if standing else ""
    source = next(iter(findings.lexicon.sources.get(word.id, ())), None)
    origin = f"word from {source.name}" if source else ""
    mark = f"model-made ({origin_mark(word)})" if word.is_model_made else ""
    yield Etymology(
        kind + "?" * linking.doubtful,
        word.headword,
        _listed(credit, _stratum(linking.stratum), authors, origin, mark),
        word.language,
        language_name(word.language),
        word.pos,
        next(iter(word.glosses), None),
        source,
    )


def _of_donor(donor: DonorForm, credit: str) -> Etymology:
    code = donor.language if is_known(donor.language) else ""
    label = language_name(code) if code else donor.language
    credit = _listed(credit, label, donor.gloss and f"‘{donor.gloss}’", _stratum(donor.stratum))
    gloss = Gloss(donor.gloss) if donor.gloss else None
    return Etymology("borrowed" + "?" * donor.doubtful, donor.form, credit, code, label, "", gloss)


def _relation(member: Member, other: Member) -> tuple[str, Member]:
    """The kind of etymology that `other` is for `member`, or "" if it is none.

    Also returns the one of the two whose doubt and stratum describe that relation.
    """
    if member.base == other.word.id:
        return "derived" if member.role is Role.DERIVATIVE else _TO_LOAN[member.direction], member
    if other.base == member.word.id:
        return "derivative" if other.role is Role.DERIVATIVE else _TO_BASE[other.direction], other
    are_reflexes = member.role is other.role is Role.REFLEX
    return "cognate" if are_reflexes else "", member if member.doubtful else other


def _stratum(name: str) -> str:
    return name and f"stratum {name}"


def _listed(*texts: str) -> str:
    return "; ".join(filter(None, texts))
