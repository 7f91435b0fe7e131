"""Exports of real data, read by the programs and schemas that they are for.

It needs MrBayes as `mb`, and in KINWORD_DATA the folders `schemas`, `python-sil-lift` and
`cldflex` beside the catalogue's. The word lists hold UraLex's own cognate sets. The dictionaries
get random etymons with one of everything, since validity does not depend on their being right.
"""

import io
import random
import subprocess
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from pathlib import Path

from lxml import etree

from benchmarks.fresh_store import fresh_home, kinword
from benchmarks.markdown import print_header, print_row
from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, Member, ProtoForm, Role
from core.etymology.publication.entry import entry_spans
from core.lexicon.entries import Word
from db.lexicon import words
from kinword.etymology.etymons import etymons, save_etymons
from kinword.home import data_folder, open_store

ETYMONS = 300
_LINGPY = "import sys, lingpy; lingpy.Alignments(sys.argv[1], ref='cogid')"
_XML_NAMESPACE = """<schema xmlns="http://www.w3.org/2001/XMLSchema"
targetNamespace="http://www.w3.org/XML/1998/namespace">
<attribute name="lang" type="language"/><attribute name="space" type="NCName"/></schema>"""
_PARTNERS = "word\tgloss\tpos\n" + "".join(f"sana{n}x\tword\tnoun\n" for n in range(ETYMONS))


class _LocalNamespace(etree.Resolver):  # type: ignore[misc]
    """Giella's schema imports the declaration of `xml:lang` from w3.org."""

    def resolve(self, url: str, _id: str, context: object) -> object:
        return self.resolve_string(_XML_NAMESPACE, context) if url.endswith("/xml.xsd") else None


def word_lists(home: Path) -> None:
    with redirect_stderr(io.StringIO()):  # Hundreds of its rows say that there is no word.
        kinword("import", data_folder() / "uralex", "--cognates")
    for kind in ("nexus", "edictor", "cldf"):
        kinword("export", kind, home / kind)
    (home / "run.nex").write_text(
        "#NEXUS\nbegin mrbayes; set autoclose=yes; execute nexus; mcmc ngen=100 nruns=1; end;\n"
    )
    consumers = {
        "MrBayes, 100 generations": ["mb", "run.nex"],
        "LingPy's Alignments": [sys.executable, "-c", _LINGPY, "edictor"],
        "pycldf validate": [
            sys.executable,
            "-m",
            "pycldf",
            "validate",
            "cldf/Wordlist-metadata.json",
        ],
    }
    for name, command in consumers.items():
        done = subprocess.run(command, cwd=home, input="", capture_output=True, text=True)
        accepted = not done.returncode and "Error" not in done.stdout
        print_row("UraLex", name, "Accepted" if accepted else (done.stdout + done.stderr)[-600:])
    before = _etymons_as_text()
    with fresh_home(), redirect_stderr(io.StringIO()):
        kinword("import", home / "cldf", "--cognates")
        same = len(before & _etymons_as_text())
    print_row("UraLex", "Kinword, in an empty store", f"{same} of {len(before)} entries the same")


def _etymons_as_text() -> set[str]:
    entries = (entry_spans(etymon, "fin", {}) for etymon in etymons(open_store()))
    return {"".join(span.text for span in entry) for entry in entries}


def dictionary(
    home: Path, path: Path, schema: str, load: Callable[[Path], etree._Validator]
) -> None:
    kinword("import", path)
    store, chance = open_store(), random.Random(0)
    own = [word for known in words.languages(store) for word in words.words(store, known.code)]
    (partners := home / "partners.tsv").write_text(_PARTNERS)
    for language in ("est", "Upper Kautokeino"):
        kinword("import", partners, "--lang", language)
    others = (words.words(store, language) for language in ("est", "upper_kautokeino"))
    chosen = chance.sample(own, min(2 * ETYMONS, len(own)))
    groups = zip(chosen[::2], chosen[1::2], *others, strict=False)
    save_etymons(store, [_etymon(*group, chance) for group in groups], "Chance", uid="all")
    kinword("export", "lift" if path.suffix == ".lift" else "giella", out := home / path.name)
    validator = load(data_folder() / "schemas" / schema)
    before, after = (_errors(validator, file) for file in (path, out))
    added = out.read_bytes().count(b"Kinword: ")
    print_row(path.name, schema, f"Errors: {before} before, {after} after {added} additions")


def _etymon(own: Word, derived: Word, cognate: Word, loan: Word, chance: random.Random) -> Etymon:
    members = (
        Member(own),
        Member(derived, Role.DERIVATIVE, own.id),
        Member(cognate, doubtful=chance.random() < 0.3),
        Member(loan, Role.LOAN, own.id, chance.choice(list(Direction)), "late"),
    )
    donor = DonorForm("*x", chance.choice(["swe", "Proto-Norse", ""]), "gloss", "early")
    return Etymon(
        members, 0, (ProtoForm("*sana", "PF"),), (donor,), (Citation('"A" & B'),), "<A>--"
    )


def _errors(validator: etree._Validator, path: Path) -> int:
    validator.validate(etree.parse(path))
    return len(validator.error_log)


def _xml_schema(path: Path) -> etree._Validator:
    parser = etree.XMLParser()
    parser.resolvers.add(_LocalNamespace())
    return etree.XMLSchema(etree.parse(path, parser))


def _relax_ng(path: Path) -> etree._Validator:
    return etree.RelaxNG(etree.parse(path))


DICTIONARIES = {
    "dict-sme-nob/A_smenob.xml": ("smenob.dtd", etree.DTD),
    "dict-sme-nob/V_smenob.xml": ("smenob.dtd", etree.DTD),
    "dict-sms-mul/A_sms2x.xml": ("fiu-dict-schema.xsd", _xml_schema),
    "lang-izh/A_izh2x.xml": ("fiu-dict-schema.xsd", _xml_schema),
    "lang-vro/adjectives.xml": ("fiu-dict-schema.xsd", _xml_schema),
    "python-sil-lift/AllFLExFields.lift": ("lift-0.13.rng", _relax_ng),
    "cldflex/apalai.lift": ("lift-0.13.rng", _relax_ng),
}

if __name__ == "__main__":
    print_header("Data", "Consumer", "Result")
    for name, (schema, load) in DICTIONARIES.items():
        with fresh_home() as home:
            dictionary(home, data_folder() / name, schema, load)
    with fresh_home() as home:
        word_lists(home)
