"""What an etymon says, as lines of plain text, for formats that have no better place for it."""

from collections.abc import Mapping

from core.etymology.etymon import Direction, DonorForm, Etymon, Member, Role
from core.etymology.sources import Source, cited

_LOANS = {
    Direction.BORROWER: "borrowed from",
    Direction.LENDER: "lent to",
    Direction.UNKNOWN: "loan with",
}


def proto_forms_text(etymon: Etymon) -> str:
    """`PS *kuolē; PU *kala`."""
    return "; ".join(_words(proto.level, proto.form) for proto in etymon.proto_forms)


def citations_text(etymon: Etymon, bibliography: Mapping[str, Source]) -> str:
    return "; ".join(cited(citation, bibliography) for citation in etymon.citations)


def role_text(member: Member, etymon: Etymon) -> str:
    """`reflex`, `derivative of sme guolli` or `? borrowed from fin kirja (late)`."""
    loan = _LOANS[member.direction]
    role = {Role.REFLEX: "reflex", Role.DERIVATIVE: "derivative of"}.get(member.role, loan)
    bases = (m.word for m in etymon.members if m.word.id == member.base)
    base = next((f"{word.language} {word.headword}" for word in bases), "")
    return _words("?" * member.doubtful, role, base, member.stratum and f"({member.stratum})")


def donors_text(member: Member, etymon: Etymon) -> str:
    return "; ".join(map(donor_text, donors_of(member, etymon)))


def donors_of(member: Member, etymon: Etymon) -> list[DonorForm]:
    """The word's own and, for a reflex, those of the root."""
    borrowers = (member.word.id, None) if member.role is Role.REFLEX else (member.word.id,)
    return [donor for donor in etymon.donors if donor.borrower in borrowers]


def donor_text(donor: DonorForm) -> str:
    """`? Baltic *mari ‘sea’ (early)`."""
    gloss, stratum = donor.gloss and f"‘{donor.gloss}’", donor.stratum and f"({donor.stratum})"
    return _words("?" * donor.doubtful, donor.language, donor.form, gloss, stratum)


def _words(*texts: str) -> str:
    return " ".join(filter(None, texts))
