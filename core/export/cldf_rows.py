"""The rows of a CLDF export's tables."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from core.cognates.verdicts import pair_of
from core.etymology.etymon import Citation, Direction, Etymon, Member, Role
from core.export.etymon_tables import (
    PAIRS,
    WORKS,
    CldfRow,
    EtymonTable,
    etymon_rows,
    pair_row,
    work_row,
)
from core.export.etymon_texts import citations_text, donor_text, donors_of, proto_forms_text
from core.export.findings import GAP, Credit, Findings
from core.lexicon.entries import Word, gloss_text
from core.lexicon.languages import is_known, language_name
from core.text.spelling import search_key

_NOT_IN_PAGES = str.maketrans("[];", "(),")


class CldfTables:
    """Builds the rows. Ids are numbers, since `sää` and `saa` would have the same slug."""

    def __init__(self, findings: Findings) -> None:
        self.findings, self.lexicon = findings, findings.lexicon
        self.words = findings.word_list()
        meanings = (meaning for word in self.words for meaning in self.lexicon.meanings(word))
        self.parameters = {m: number for number, m in enumerate(dict.fromkeys(meanings), start=1)}
        codes = sorted({word.language for word in self.words})
        self.languages = {c: c if c.isascii() else f"language{n}" for n, c in enumerate(codes, 1)}
        self.form_ids = {
            word.id: [f"{word.id}-{self.parameters[m]}" for m in self.lexicon.meanings(word)]
            for word in self.words
        }
        self.aligned = {e.number: findings.aligned_tokens(e) for e in findings.etymons}
        self.source_keys = _source_keys(findings)

    def rows(self) -> dict[str, Iterable[CldfRow]]:
        etymons, first_ids = self.findings.etymons, {w: ids[0] for w, ids in self.form_ids.items()}
        own: dict[str, list[CldfRow]] = {table.value: [] for table in EtymonTable}
        for etymon in etymons:
            for table, row in etymon_rows(etymon, first_ids):
                own[table].append({"ID": len(own[table]) + 1, **row})
        return {
            "LanguageTable": map(self._language, self.languages),
            "ParameterTable": ({"ID": n, "Name": name} for name, n in self.parameters.items()),
            "FormTable": self._forms(),
            "CognatesetTable": map(self._cognate_set, etymons),
            "CognateTable": (row for etymon in etymons for row in self._cognates(etymon)),
            "BorrowingTable": self._borrowings(),
            WORKS: map(work_row, self.findings.bibliography.values()),
            PAIRS: (pair_row(*decided, first_ids) for decided in self.findings.within_etymons()),
            **own,
        }

    def _language(self, code: str) -> CldfRow:
        names = {"Name": language_name(code), "ISO639P3code": code * is_known(code), "Code": code}
        return {"ID": self.languages[code], **names}

    def _forms(self) -> Iterator[CldfRow]:
        homonyms = _homonym_numbers(self.words)
        # A correction by hand may divide a word into other segments.
        rows = {word: row for aligned in self.aligned.values() for word, row in aligned.items()}
        for word in self.words:
            senses = [(gloss.text, gloss.language, gloss.sense) for gloss in word.glosses]
            tokens = rows.get(word.id) or self.findings.tokens(word)
            shared = {
                "Language_ID": self.languages[word.language],
                "Form": word.headword,
                "Segments": " ".join(token for token in tokens if token != GAP),
                "Source": ";".join(map(credit_key, self.lexicon.sources.get(word.id, ()))),
                "Part_Of_Speech": word.pos,
                "Homonym": homonyms.get(word.id, word.homonym) or "",
                "Gloss": gloss_text(word.glosses),
                "Origin": word.origin.value,
                "Senses": json.dumps(senses, ensure_ascii=False),
                "Transcribed": word.transcribed,
                "Has_Concept": word.id in self.lexicon.concepts,
            }
            meanings = self.lexicon.meanings(word)
            for form, meaning in zip(self.form_ids[word.id], meanings, strict=True):
                yield shared | {"ID": form, "Parameter_ID": self.parameters[meaning]}

    def _cognate_set(self, etymon: Etymon) -> CldfRow:
        listed = (c for c in etymon.citations if c.source in self.source_keys)
        return {
            "ID": etymon.number,
            "Description": etymon.note,
            "Source": ";".join(map(self._reference, listed)),
            "Proto_Form": proto_forms_text(etymon),
            "Citation": citations_text(etymon, self.findings.bibliography),
            "Merged": " ".join(map(str, etymon.merged)),
        }

    def _reference(self, citation: Citation) -> str:
        pages = " ".join(citation.pages.translate(_NOT_IN_PAGES).split())
        return self.source_keys[citation.source] + (pages and f"[{pages}]")

    def _cognates(self, etymon: Etymon) -> Iterator[CldfRow]:
        aligned = self.aligned[etymon.number]
        for member in etymon.in_role(Role.REFLEX):
            partial = len(self.findings.set_numbers.get(member.word.id, ())) > 1
            for form in self.form_ids[member.word.id]:
                yield {
                    "ID": f"{form}-{etymon.number}",
                    "Form_ID": form,
                    "Cognateset_ID": etymon.number,
                    "Alignment": " ".join(aligned[member.word.id]),
                    "Comment": "One part of a compound" if partial else "",
                    "Doubt": member.doubtful,
                }

    def _borrowings(self) -> Iterator[CldfRow]:
        """A loan between the reflexes of two etymons is in both, and is written once."""
        found: dict[object, tuple[int, CldfRow]] = {}
        for etymon in self.findings.etymons:
            for member in etymon.members:
                for target, other, row in (*self._loans(member), *_donors(member, etymon)):
                    placed = {**row, "Cognateset_ID": etymon.number}
                    found.setdefault((target, other), (target, placed))
        forms = ((form, row) for target, row in found.values() for form in self.form_ids[target])
        for number, (form, row) in enumerate(forms, start=1):
            yield {**row, "ID": number, "Target_Form_ID": form}

    def _loans(self, member: Member) -> Iterator[tuple[int, object, CldfRow]]:
        """(borrower, other word, row) for a loan. An unknown direction gives a row each way."""
        if member.role is not Role.LOAN or member.base is None:
            return
        row: dict[str, object] = {"Stratum": member.stratum, "Doubt": member.doubtful}
        if loan := self.findings.loans.get(pair_of(member.word.id, member.base)):
            row |= {"Citation": loan.details.citation, "Comment": loan.details.note}
        column = "Source_Form_ID" if member.direction else "Related_Form_ID"
        for direction, target, other in (
            (Direction.BORROWER, member.word.id, member.base),
            (Direction.LENDER, member.base, member.word.id),
        ):
            if member.direction in (direction, Direction.UNKNOWN):
                yield target, other, row | {column: self.form_ids[other][0]}


def credit_key(credit: Credit) -> str:
    return f"dictionary{credit.id}"


def _donors(member: Member, etymon: Etymon) -> Iterator[tuple[int, object, CldfRow]]:
    for donor in donors_of(member, etymon):
        row = {"Donor": donor_text(donor), "Stratum": donor.stratum, "Doubt": donor.doubtful}
        yield member.word.id, donor, row


def _source_keys(findings: Findings) -> dict[str, str]:
    """Each work's key in sources.bib, where only ASCII letters, digits, - and _ are allowed."""
    taken, keys = {credit_key(credit) for credit in findings.lexicon.credits}, {}
    for key in findings.bibliography:
        plain = re.sub("[^A-Za-z0-9_-]", "_", key if key.isascii() else search_key(key))
        while plain.lower() in taken:
            plain += "_"
        taken.add(plain.lower())
        keys[key] = plain
    return keys


def _homonym_numbers(words: Iterable[Word]) -> dict[int, int]:
    """New homonym numbers for words that an import of this one file would take for one word."""
    alike = defaultdict(list)
    for word in words:
        alike[word.language, word.spelling, word.transcribed].append(word)
    return {
        word.id: number
        for group in alike.values()
        if len({(word.pos, word.homonym) for word in group}) < len(group)
        or (len(group) > 1 and not all(word.pos or word.homonym for word in group))
        for number, word in enumerate(group, start=1)
    }
