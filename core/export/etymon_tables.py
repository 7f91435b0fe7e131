"""Kinword's own tables in a CLDF data set: they hold each etymon whole, and are read back.

CLDF's own tables have no place for derivatives, proto-forms or donors without a form.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum

from core.cognates.verdicts import Pair, Verdict, pair_of
from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, Member, ProtoForm, Role
from core.etymology.sources import Source
from core.lexicon.entries import Word
from core.lexicon.formats import cldf_export
from core.review.decisions import Decision, Standing

CldfRow = Mapping[str, object]
TextRow = Mapping[str, str]


class EtymonTable(StrEnum):
    """Each row of these belongs to the cognate set in its `Cognateset_ID`."""

    MEMBERS = cldf_export.MEMBERS
    PROTO_FORMS = "protoforms.csv"
    DONORS = "donors.csv"
    CITATIONS = "citations.csv"


_COLUMNS = {
    EtymonTable.MEMBERS: "Form_ID Role Base_Form_ID Direction Stratum Doubt Hand_Alignment",
    EtymonTable.PROTO_FORMS: "Level Form",
    EtymonTable.DONORS: "Language Form Gloss Stratum Borrower_Form_ID Doubt",
    EtymonTable.CITATIONS: "Work Pages",
}
# The bibliography once more, since BibTeX cannot hold every key and character.
WORKS = "works.csv"
# The team's verdicts within the etymons. Which words a compound was paired with decides its parts.
PAIRS = "pairs.csv"
HEADINGS = {
    **{table.value: f"ID Cognateset_ID {names}" for table, names in _COLUMNS.items()},
    WORKS: "ID Kind Fields",
    PAIRS: "ID Form_ID Other_Form_ID Verdict Borrower_Form_ID",
}


def etymon_rows(
    etymon: Etymon, form_ids: Mapping[int, str]
) -> Iterator[tuple[EtymonTable, CldfRow]]:
    """`form_ids` has a row of forms.csv for each word's id."""

    def row(table: EtymonTable, *cells: object) -> tuple[EtymonTable, CldfRow]:
        named = dict(zip(_COLUMNS[table].split(), cells, strict=True))
        return table, {"Cognateset_ID": etymon.number, **named}

    for m in etymon.members:
        by_hand = etymon.alignment.get(m.word.id)
        aligned = json.dumps(by_hand, ensure_ascii=False) if by_hand else ""
        relation = m.role, form_ids.get(m.base or 0), m.direction, m.stratum
        yield row(EtymonTable.MEMBERS, form_ids[m.word.id], *relation, m.doubtful, aligned)
    for proto in etymon.proto_forms:
        yield row(EtymonTable.PROTO_FORMS, proto.level, proto.form)
    for d in etymon.donors:
        borrower = form_ids.get(d.borrower or 0)
        yield row(EtymonTable.DONORS, d.language, d.form, d.gloss, d.stratum, borrower, d.doubtful)
    for citation in etymon.citations:
        yield row(EtymonTable.CITATIONS, citation.source, citation.pages)


def etymons_from(
    sets: Sequence[TextRow], tables: Mapping[str, Iterable[TextRow]], words: Mapping[str, Word]
) -> Iterator[Etymon]:
    """`words` are by their id in forms.csv. A bad cell raises `KeyError` or `ValueError`."""
    own: dict[tuple[str, str], list[TextRow]] = defaultdict(list)
    ids = {row["ID"] for row in sets}
    for table in EtymonTable:
        for row in tables[table]:
            if (id_ := row["Cognateset_ID"]) not in ids:
                raise ValueError(f'{table} names the set "{id_}", which cognatesets.csv lacks')
            own[id_, table].append(row)
    for row in sets:
        members, proto_forms, donors, citations = (own[row["ID"], table] for table in EtymonTable)
        yield Etymon(
            tuple(_member(member, words) for member in members),
            int(row["ID"]),
            tuple(ProtoForm(proto["Form"], proto["Level"]) for proto in proto_forms),
            tuple(_donor(donor, words) for donor in donors),
            tuple(Citation(citation["Work"], citation["Pages"]) for citation in citations),
            row["Description"],
            _hand_alignment(members, words),
            tuple(map(int, row["Merged"].split())),
        )


def pair_row(pair: Pair, standing: Standing, form_ids: Mapping[int, str]) -> CldfRow:
    a, b = (form_ids[word] for word in pair)
    cells = f"{a}_{b}", a, b, standing.verdict, form_ids.get(standing.borrower or 0)
    return dict(zip(HEADINGS[PAIRS].split(), cells, strict=True))


def decision_from(row: TextRow, words: Mapping[str, Word], author: str) -> Decision:
    pair = pair_of(words[row["Form_ID"]].id, words[row["Other_Form_ID"]].id)
    borrower = _optional_id(row["Borrower_Form_ID"], words)
    return Decision(*pair, Verdict(row["Verdict"]), author, borrower=borrower)


def work_row(work: Source) -> CldfRow:
    fields = json.dumps(dict(work.fields), ensure_ascii=False)
    return {"ID": work.key, "Kind": work.kind, "Fields": fields}


def work_from(row: TextRow) -> Source:
    fields = {name: str(text) for name, text in dict(json.loads(row["Fields"])).items()}
    return Source(row["ID"], row["Kind"] or "misc", fields)


def _member(row: TextRow, words: Mapping[str, Word]) -> Member:
    base = _optional_id(row["Base_Form_ID"], words)
    role, direction = Role(row["Role"]), Direction(row["Direction"])
    is_doubtful = cldf_export.is_true(row, "Doubt")
    return Member(words[row["Form_ID"]], role, base, direction, row["Stratum"], is_doubtful)


def _donor(row: TextRow, words: Mapping[str, Word]) -> DonorForm:
    borrower = _optional_id(row["Borrower_Form_ID"], words)
    texts = row["Form"], row["Language"], row["Gloss"], row["Stratum"]
    return DonorForm(*texts, borrower, cldf_export.is_true(row, "Doubt"))


def _optional_id(form_id: str, words: Mapping[str, Word]) -> int | None:
    return words[form_id].id if form_id else None


def _hand_alignment(
    members: Sequence[TextRow], words: Mapping[str, Word]
) -> dict[int, tuple[str, ...]]:
    return {
        words[row["Form_ID"]].id: tuple(map(str, json.loads(row["Hand_Alignment"])))
        for row in members
        if row["Hand_Alignment"]
    }
