"""A CLDF word list with cognate sets, alignments and borrowings (Forkel et al. 2018)."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from csvw import Dialect
from pycldf import Source, Wordlist

from core.cognates.verdicts import Pair
from core.export.findings import Credit, Findings, tokens
from core.io.sheet_output import is_formula
from core.lexicon.entries import gloss_text
from core.lexicon.languages import is_known, language_name
from core.review.decisions import Standing

_TITLE = "Cognate sets decided in Kinword"

Row = Mapping[str, object]

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_EXTRA_COLUMNS = {
    "FormTable": (f"{_TERMS}partOfSpeech", "Homonym", "Gloss", "Origin"),
    "LanguageTable": (),
    "ParameterTable": (),
    "CognateTable": (f"{_TERMS}comment",),
    "CognatesetTable": ("Proto_Form", "Citation"),
    "BorrowingTable": ("Related_Form_ID", "Donor", "Citation"),
}
_NOT_IN_BIBTEX = str.maketrans("{}\\", "()/")


def write_cldf(findings: Findings, folder: Path) -> None:
    dataset = Wordlist.in_dir(folder)
    dataset.tablegroup.dialect = Dialect(commentPrefix=None, trim="start")
    dataset.properties["dc:title"] = _TITLE
    dataset.properties["dc:description"] = ". ".join(findings.acknowledgements())
    for component, columns in _EXTRA_COLUMNS.items():
        if component != "FormTable":
            dataset.add_component(component)
        dataset.add_columns(component, *columns)
    dataset.add_sources(*map(_source, findings.lexicon.credits))
    dataset.write_sources()
    dataset.write_metadata()
    # pycldf's own writer checks every cell, which takes many times as long as all the rest.
    for component, rows in _CldfRows(findings).rows().items():
        table = dataset[component]
        with (folder / str(table.url)).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, [column.name for column in table.tableSchema.columns])
            writer.writeheader()
            writer.writerows(map(_inert, rows))


def _inert(row: Row) -> Row:
    """A leading space keeps a spreadsheet from running a cell. The dialect has readers trim it."""
    return {column: f" {cell}" if is_formula(cell) else cell for column, cell in row.items()}


def is_own_export(folder: Path) -> bool:
    metadata = folder / "Wordlist-metadata.json"
    return metadata.is_file() and _TITLE.encode() in metadata.read_bytes()


class _CldfRows:
    """The rows of each CLDF table. Ids are numbers, since `sää` and `saa` have the same slug."""

    def __init__(self, findings: Findings) -> None:
        self.findings, self.lexicon = findings, findings.lexicon
        self.words = findings.word_list()
        meanings = (meaning for word in self.words for meaning in self.lexicon.meanings(word))
        self.parameters = {m: number for number, m in enumerate(dict.fromkeys(meanings), start=1)}
        codes = sorted({word.language for word in self.words})
        self.languages = {c: c if c.isascii() else f"language{n}" for n, c in enumerate(codes, 1)}

    def rows(self) -> dict[str, Iterable[Row]]:
        return {
            "LanguageTable": (
                {"ID": id_, "Name": language_name(code), "ISO639P3code": code * is_known(code)}
                for code, id_ in self.languages.items()
            ),
            "ParameterTable": ({"ID": n, "Name": name} for name, n in self.parameters.items()),
            "FormTable": self._forms(),
            "CognatesetTable": (
                {"ID": n, "Description": a.note, "Proto_Form": a.proto_form, "Citation": a.citation}
                for n, a in enumerate(self.findings.annotations, start=1)
            ),
            "CognateTable": self._cognates(),
            "BorrowingTable": (
                row for pair, loan in self.findings.loans.items() for row in self._loan(pair, loan)
            ),
        }

    def _form_ids(self, word_id: int) -> list[str]:
        meanings = self.lexicon.meanings(self.lexicon.words[word_id])
        return [f"{word_id}-{self.parameters[meaning]}" for meaning in meanings]

    def _forms(self) -> Iterator[Row]:
        for word in self.words:
            shared = {
                "Language_ID": self.languages[word.language],
                "Form": word.headword,
                "Segments": " ".join(tokens(word)),
                "Source": ";".join(map(_source_key, self.lexicon.sources.get(word.id, ()))),
                "Part_Of_Speech": word.pos,
                "Homonym": word.homonym or "",
                "Gloss": gloss_text(word.glosses),
                "Origin": word.origin.value,
            }
            meanings = self.lexicon.meanings(word)
            for form, meaning in zip(self._form_ids(word.id), meanings, strict=True):
                yield shared | {"ID": form, "Parameter_ID": self.parameters[meaning]}

    def _cognates(self) -> Iterator[Row]:
        for number, word, alignment in self.findings.alignments():
            partial = word.id in self.findings.sets[number - 1].compounds
            for form in self._form_ids(word.id):
                yield {
                    "ID": f"{form}-{number}",
                    "Form_ID": form,
                    "Cognateset_ID": number,
                    "Alignment": " ".join(alignment),
                    "Comment": "One part of a compound" if partial else "",
                }

    def _loan(self, pair: Pair, loan: Standing) -> Iterator[Row]:
        """Where nobody has said which word was borrowed, neither is given as the source."""
        details = loan.details
        for target, other in (pair, pair[::-1]):
            if details.borrower in (None, target):
                role = "Source_Form_ID" if details.borrower else "Related_Form_ID"
                for form in self._form_ids(target):
                    yield {
                        "ID": f"{form}-{other}",
                        "Target_Form_ID": form,
                        role: self._form_ids(other)[0],
                        "Donor": details.donor,
                        "Citation": details.citation,
                        "Comment": details.note,
                    }


def _source_key(credit: Credit) -> str:
    return f"dictionary{credit.id}"


def _source(credit: Credit) -> Source:
    fields = {"title": credit.name, "howpublished": credit.credit, "license": credit.licence}
    given = {name: text.translate(_NOT_IN_BIBTEX) for name, text in fields.items() if text}
    return Source("misc", _source_key(credit), **given)
