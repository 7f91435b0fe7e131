import io
import json
import zipfile
from contextlib import suppress

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.entries import Cognate, Gloss, gloss_text
from core.lexicon.reading import read_dictionary
from tests.support.damage import damaged

GIELLA = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE r PUBLIC "-//Divvun//DTD Dictionaries//Multilingual" "../dtd/missing.dtd">
<r id="smenob" xml:lang="sme">
  <lics><ref>Work by a committee</ref></lics>
  <e><lg><l pos="N">guolli</l><etymology><cognate xml:lang="fin">kala</cognate></etymology></lg>
    <mg><tg xml:lang="nob"><t>fisk</t></tg><tg xml:lang="swe"><t>fisk_SWE</t></tg></mg>
    <mg><tg><t xml:lang="eng">catch</t><t>fangst</t><t/></tg><xg><x>Example</x></xg></mg></e>
  <e><lg><l pos="V" hid="Hom2">vuodjit </l></lg></e>
  <e><lg><l pos="N">lohkki_1</l></lg></e>
  <e><lg/></e>
</r>"""

LEXC = """Multichar_Symbols +N
+Hom1
LEXICON Nouns
! A comment
kueʹll+N+Sem/Ani:kuâ{ʹØ}ll N_KUEQLL "kala; saalis" ; ! Another
jokk+Hom2+N:jokk N_PESS "" ;
RN%:r% 2+N:x N_ ;
+Pl:t # ;
Verbs ;
toll+N:toll N_ "tuli"
"""

LIFT = """<lift version="0.13">
<entry order="2">
  <lexical-unit><form lang="se"><text>guol</text></form></lexical-unit>
  <citation><form lang="se"><text>guolli</text></form></citation>
  <sense><grammatical-info value="Noun"/><gloss lang="en"><text>fish</text></gloss>
    <definition><form lang="en"><text>It swims</text></form>
      <form lang="fi"><text><span>kala</span></text></form></definition></sense></entry>
<entry><lexical-unit><form lang="se"><text>laš</text></form></lexical-unit>
  <trait name="morph-type" value="suffix"/></entry>
<entry dateDeleted="2020-01-01"/>
</lift>"""

TOOLBOX = """\\_sh v3.0 MDF

\\lx guolli
\\hm 1
\\ps n

\\sn 1
\\ge small_fish
\\sn 2
\\de what is caught
 in a net
\\lx borrat
\\ps v.tr
\\ge eat
"""

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry xml:id="a" xml:lang="en"><form type="lemma"><orth>aid</orth></form>
  <entry xml:id="a"><gramGrp><gram type="pos">noun</gram></gramGrp>
    <sense><def>help</def><cit type="translationEquivalent" xml:lang="fi">
      <form><orth>apu</orth></form></cit>
      <entry><form type="lemma"><orth>first aid</orth></form></entry></sense></entry>
  <entry><gramGrp><gram type="pos">verb</gram></gramGrp><sense><def>to help</def></sense></entry>
</entry></body></text></TEI>"""

APERTIUM = """<dictionary><pardefs><pardef n="x"><e><p><l>a</l><r>b</r></p></e></pardef></pardefs>
<section id="main">
<e><p><l>ottaa<g><b/>kiinni</g><s n="vblex"/></l><r>püüdma<s n="vblex"/></r></p></e>
<e><re>[0-9]+</re><p><l><s n="num"/></l><r><s n="num"/></r></p></e>
</section></dictionary>"""

WIKTIONARY = "kala|kalan\t<i>noun</i><br><ol><li>(zoology) fish</li><li>cod &amp; eel</li></ol>\n"

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
CLDF = {
    "set/metadata.json": json.dumps(
        {
            "dc:title": "Tiny",
            "dc:license": "CC0",
            "tables": [
                {
                    "url": "words.csv",
                    "dc:conformsTo": f"{TERMS}FormTable",
                    "tableSchema": {"columns": [{"name": "Shape", "propertyUrl": f"{TERMS}form"}]},
                },
                {"url": "languages.csv", "dc:conformsTo": f"{TERMS}LanguageTable"},
                {"url": "cognates.csv", "dc:conformsTo": f"{TERMS}CognateTable"},
            ],
        }
    ),
    "set/words.csv": "ID,Language_ID,Parameter_ID,Shape\n"
    "a,1,fish,kala ~ kalake\nb,2,fish,kɑlɑ\nc,2,eye,[Form not found]\n",
    "set/languages.csv": "ID,Name,ISO639P3code\n1,Standard Estonian,ekk\n2,Lake Dialect,\n",
    "set/cognates.csv": "ID,Form_ID,Cognateset_ID\n1,a,s1\n2,b,s1\n",
    "README.md": "About",
}

SAMPLES = {
    "N_smenob.xml": GIELLA,
    "N_sms2x.lexc": LEXC,
    "a.lift": LIFT,
    "a.txt": TOOLBOX,
    "a.xml": TEI,
    "apertium-fin-est.fin-est.dix": APERTIUM,
    "Veps-English Wiktionary dictionary.tsv": WIKTIONARY,
    "a.jsonl": '{"word": "lumi", "pos": "noun", "lang_code": "et", "senses": [{"glosses": ["a"]}]}',
}


def read(name, text=None, language=None):
    return read_dictionary([File(name, (text or SAMPLES[name]).encode())], language)


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return File("all.zip", stream.getvalue())


def listed(reading):
    return [
        (e.language, e.headword, e.pos, e.homonym, gloss_text(e.glosses)) for e in reading.entries
    ]


def skipped(reading):
    return [problem.place for problem in reading.problems if problem.skipped]


def test_giella():
    reading = read("N_smenob.xml")
    guolli, *others = reading.entries
    assert guolli.glosses == (
        Gloss("fisk", "nob"),
        Gloss("catch", "eng", 1),
        Gloss("fangst", "nob", 1),
    )
    assert guolli.cognates == (Cognate("fin", "kala"),)
    assert [(e.headword, e.homonym, e.position) for e in others] == [
        ("vuodjit", 2, 1),
        ("lohkki", 1, 2),
    ]
    assert skipped(reading) == ["N_smenob.xml, line 10"]
    assert reading.sources[0].credit == "Work by a committee"


def test_a_language_that_contradicts_the_file_is_noted():
    reading = read("N_smenob.xml", language="smj")
    assert {entry.language for entry in reading.entries} == {"smj"}
    assert "says that its language is sme" in reading.problems[0].cause


def test_lexc():
    reading = read("N_sms2x.lexc")
    assert listed(reading) == [
        ("sms", "kueʹll", "NOUN", 0, "kala; saalis"),
        ("sms", "jokk", "NOUN", 2, ""),
        ("sms", "RN:r 2", "NOUN", 0, ""),
    ]
    assert skipped(reading) == ["N_sms2x.lexc, line 10"]


def test_lift():
    assert listed(read("a.lift")) == [
        ("sme", "guolli", "NOUN", 2, "fish; kala"),
        ("sme", "-laš", "", 0, ""),
    ]


def test_toolbox():
    assert listed(read("a.txt", language="sme")) == [
        ("sme", "guolli", "NOUN", 1, "small fish; what is caught in a net"),
        ("sme", "borrat", "VERB", 0, "eat"),
    ]


def test_tei():
    assert listed(read("a.xml")) == [
        ("eng", "aid", "NOUN", 0, "apu"),
        ("eng", "first aid", "", 0, ""),
        ("eng", "aid", "VERB", 0, "to help"),
    ]


def test_apertium():
    name = "apertium-fin-est.fin-est.dix"
    both = [
        ("fin", "ottaa kiinni", "VERB", 0, "püüdma"),
        ("est", "püüdma", "VERB", 0, "ottaa kiinni"),
    ]
    assert listed(read(name)) == both
    assert listed(read(name, language="ekk")) == both[1:]


def test_wiktionary():
    reading = read("Veps-English Wiktionary dictionary.tsv")
    assert listed(reading) == [("vep", "kala", "NOUN", 0, "fish; cod & eel")]


def test_cldf_in_a_zip():
    reading = read_dictionary([zipped(CLDF)])
    assert [(e.language, e.headword, e.cognate_set, e.transcribed) for e in reading.entries] == [
        ("est", "kala", "s1", False),
        ("est", "kalake", "s1", False),
        ("lake_dialect", "kɑlɑ", "s1", True),
    ]
    assert [problem.place for problem in reading.problems] == ["set/words.csv, row 4"]
    assert (reading.sources[0].licence, reading.ignored) == ("CC0", ["README.md"])


def test_cldf_names_the_table_that_is_missing():
    with pytest.raises(KinwordError, match=r"needs cognates\.csv"):
        read_dictionary([zipped({n: text for n, text in CLDF.items() if "cognates" not in n})])


def test_broken_xml_is_refused_with_its_line():
    with pytest.raises(KinwordError, match=r"a\.xml, line 2 is not well-formed"):
        read("a.xml", "<r>\n<e></r>")


def test_no_entity_or_dtd_is_loaded(tmp_path):
    (tmp_path / "a.dtd").write_text('<!ENTITY word "leaked">')
    entry = "<r xml:lang='sme'><e><l>a&word;</l></e></r>"
    with pytest.raises(KinwordError, match="entities"):
        read("a.xml", f'<!DOCTYPE r [<!ENTITY word "inside">]>{entry}')
    with pytest.raises(KinwordError, match="line 1 uses an entity"):
        read("a.xml", f'<!DOCTYPE r SYSTEM "{tmp_path}/a.dtd">{entry}')


@pytest.mark.parametrize("name", [*SAMPLES, *CLDF])
def test_a_damaged_file_gives_sound_entries_or_a_message(name):
    others = [File(other, text.encode()) for other, text in CLDF.items() if name in CLDF]
    others = [file for file in others if file.name != name]
    for data in damaged((SAMPLES | CLDF)[name].encode(), 100):
        with suppress(KinwordError):
            for entry in read_dictionary([File(name, data), *others], "est").entries:
                assert entry.headword.strip()
                assert f"{entry.place} {entry.headword} {gloss_text(entry.glosses)}".encode()


def test_cldf_doubt_and_loan_are_read_as_a_spreadsheet_saves_them():
    forms = b"ID,Language_ID,Parameter_ID,Form,Loan\n1,fin,fish,kala,TRUE\n2,est,fish,kala,FALSE\n"
    cognates = b"ID,Form_ID,Cognateset_ID,Doubt\n1,1,7,FALSE\n2,2,7,TRUE\n"
    read = read_dictionary([File("forms.csv", forms), File("cognates.csv", cognates)])
    assert [(e.borrowed, e.cognate_set) for e in read.entries] == [(True, "7"), (False, "")]
