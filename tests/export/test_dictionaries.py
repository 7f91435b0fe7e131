import zipfile
from io import BytesIO

import pytest
from lxml import etree

from core.cognates.verdicts import Verdict, pair_of
from core.etymology.etymon import ProtoForm
from core.io.files import File
from core.lexicon.formats.markup import XML_LANG
from core.lexicon.reading import read_dictionary
from db.lexicon import words
from kinword.actions import perform
from kinword.review.actions import Decide
from tests.support.etymon_desk import EtymonDesk
from tests.support.whole_etymon import NOTE, save_fish
from tests.support.workbench import Workbench

GIELLA = """<?xml version='1.0' encoding='{encoding}'?>
<!DOCTYPE r SYSTEM "missing.dtd">
<r id='smenob' xml:lang="sme">
   <!-- <e><lg><l>old</l></lg></e> -->
   <e   usage='vd'>
      <lg>
         <l pos="N">guolli</l>
{fish}      </lg>
      <mg><tg><t>fisk &#229;</t><re></re></tg></mg>
   </e>
   <e><lg><l pos="N">girji</l>{book}</lg><mg><tg><t>bok</t></tg></mg></e>
   <e>
      <lg>
         <l pos="N">giella</l>
         <etymology>
            <cognate xml:lang="fi">kieli</cognate>
{tongue}         </etymology>
      </lg>
   </e>
   <e><lg><l>giehta</l></lg></e>
{credits}</r>
""".replace("\n", "\r\n")
ADDED = {
    "credits": "".join(f"   <!-- Kinword: words from {n}.tsv -->\r\n" for n in ("fin", "sms")),
    "fish": """         <etymology>
            <cognate xml:lang="fin" src="Kinword: etymon 1; A &amp; B; Aili; word from fin.tsv">\
kala</cognate>
            <etymon type="inher" source="Kinword: etymon 1; A &amp; B">*kala</etymon>
         </etymology>
""".replace("\n", "\r\n"),
    "book": '<etymology><etymon type="borrowed" xml:lang="fin" '
    'source="Kinword: etymon 2; Aili; word from fin.tsv">kirja</etymon></etymology>',
    "tongue": '            <cognate xml:lang="sms" src="Kinword: etymon 3; Aili; '
    'word from sms.tsv">ǩiõll</cognate>\r\n',
}
LIFT = """<?xml version="1.0" encoding="UTF-8" ?>
<lift version="0.13">
<entry id="a" dateModified="2020-01-01T00:00:00Z" guid='1'>
<lexical-unit><form lang="se"><text>guolli</text></form></lexical-unit>
<sense/>
</entry>
<entry id="b"><lexical-unit><form lang="se"><text>giehta</text></form></lexical-unit></entry>
</lift>
"""


def giella(encoding="utf-8", added=None):
    return GIELLA.format(encoding=encoding, **added or dict.fromkeys(ADDED, "")).encode(encoding)


@pytest.fixture
def bench(store):
    return Workbench(store).load(["fin", "sms"])


def decide(bench):
    bench.decide("sme guolli", "fin kala", citation="A & B", proto_form="*kala")
    bench.decide("sme girji", "fin kirja", "loan", borrower=bench.id("sme girji"))
    bench.decide("sme giella", "fin kieli")
    bench.decide("sme giella", "sms ǩiõll")
    bench.decide("sme giehta", "fin kala", "unrelated")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_giella_gains_etymologies_and_no_other_byte_changes(bench, kinword, tmp_path, encoding):
    bench.add("N_smenob.xml", giella(encoding))
    decide(bench)
    kinword("export", "giella", tmp_path / "out")
    written = File.read(tmp_path / "out" / "N_smenob.xml")
    assert written.data == giella(encoding, ADDED)
    named = [[c.headword for c in entry.cognates] for entry in read_dictionary([written]).entries]
    assert named == [["kala"], [], ["kieli", "ǩiõll"], []]

    bench.add(written.name, written.data)
    kinword("export", "giella", tmp_path / "again.xml")
    assert (tmp_path / "again.xml").read_bytes() == written.data


@pytest.mark.parametrize("gloss", [b"bok, brev", b"b ok"])
def test_a_dictionary_edited_since_its_import_is_not_overwritten(bench, kinword, tmp_path, gloss):
    bench.add("N_smenob.xml", giella())
    (own := tmp_path / "N_smenob.xml").write_bytes(giella())
    bench.decide("sme guolli", "sms kue´ll")
    kinword("export", "giella", tmp_path)
    decide(bench)
    kinword("export", "giella", tmp_path)
    own.write_bytes(edited := own.read_bytes().replace(b"bok", gloss))
    assert "as it was last imported" in kinword("export", "giella", tmp_path, status=1).err
    assert own.read_bytes() == edited


def test_a_name_from_a_zip_stays_inside_the_folder(bench, kinword, tmp_path):
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        archive.writestr(f"{tmp_path}/N_smenob.xml", giella())
    bench.add("smenob.zip", packed.getvalue())
    kinword("export", "giella", tmp_path / "out")
    assert [path.is_relative_to(tmp_path / "out") for path in tmp_path.rglob("*.xml")] == [True]


def test_lift_gains_etymologies_with_their_glosses(bench, kinword, tmp_path):
    assert "No dictionary" in kinword("export", "lift", tmp_path / "out.lift", status=1).err
    bench.add("sami.lift", LIFT)
    bench.decide("sme guolli", "fin *kala")
    for _ in range(2):
        kinword("export", "lift", path := tmp_path / "out.lift")
    [etymology] = etree.parse(path).findall("entry[@id='a']/etymology")
    assert dict(etymology.attrib) == {"type": "cognate", "source": "Finnish"}
    assert [t.text for t in etymology.iter("text")][:2] == ["*kala", "<b>x</b>"]
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    date = etymology.getparent().get("dateModified")
    assert date > "2021"
    unchanged = "".join(line for line in lines if not line.startswith(" "))
    assert unchanged.replace(date, "2020-01-01T00:00:00Z") == LIFT


def test_lift_language_tags_are_bcp_47(bench, kinword, tmp_path):
    bench.add("sami.lift", LIFT)
    bench.add("dialect.tsv", "word\tgloss_eng\nguolle\tfish\n", "Upper Kautokeino")
    for other in ("fin kala", "sms kue´ll", "upper_kautokeino guolle"):
        bench.decide("sme guolli", other)
    kinword("export", "lift", path := tmp_path / "out.lift")
    tags = etree.parse(path).xpath("//etymology/form/@lang")
    assert tags == ["fi", "sms", "qaa-x-upper-kautokei-no"]
    assert "eng" not in etree.parse(path).xpath("//@lang")


@pytest.mark.parametrize("own", ["<etymology/>", "<etymology>\n</etymology>", ""])
def test_giella_has_one_etymology_before_compg(bench, kinword, tmp_path, own):
    entry = f"<e><lg><l>guolli</l><stg/>{own}<compg/><stress/></lg></e>"
    bench.add("N_sme2x.xml", f'<r xml:lang="sme">{entry}</r>')
    bench.add("verbs.tsv", "word\tpos\nkalastaa\tverb\n", "fin")
    bench.decide("sme guolli", "fin kalastaa", "loan")
    for _ in range(2):
        kinword("export", "giella", path := tmp_path / "out.xml")
    group = etree.parse(path).find("e/lg")
    assert [child.tag for child in group] == ["l", "stg", "etymology", "compg", "stress"]
    assert set(group.find("etymology/etymon").attrib) == {"type", "source", XML_LANG}


@pytest.mark.parametrize(
    ("name", "said"), [("smenob", "comment attribute"), ("smeswe", "XML comments")]
)
def test_a_file_stays_valid_against_a_dtd_without_etymologies(bench, kinword, tmp_path, name, said):
    dtd = "<!ELEMENT r (e+)><!ELEMENT e (lg)><!ELEMENT lg (l)><!ELEMENT l (#PCDATA)>"
    dtd += "<!ATTLIST l comment CDATA #IMPLIED>" * (name == "smenob")
    own = " comment='a > b'" * (name == "smenob")
    entries = f"<e><lg><l{own}>guolli</l></lg></e><e><lg><l>girji</l></lg></e>"
    bench.add("N.xml", f'<!DOCTYPE r SYSTEM "{name}.dtd"><r>{entries}</r>', "sme")
    bench.decide("sme guolli", "fin kala", citation='"A" -- B', proto_form="*kala")
    bench.decide("sme girji", "fin kirja", "loan")
    path = tmp_path / "N.xml"
    for _ in range(2):
        assert said in kinword("export", "giella", path).err
    etree.DTD(BytesIO(dtd.encode())).assertValid(etree.parse(path))
    written = path.read_text(encoding="utf-8")
    assert all(note in written for note in ("cognate fin kala", "proto *kala", "loan fin kirja"))
    assert ("a &gt; b | " in written) == bool(own)
    bench.add("N.xml", written, "sme")
    kinword("export", "giella", path)
    assert path.read_text(encoding="utf-8") == written


def test_an_entry_that_is_two_words_takes_the_etymologies_of_both(bench, kinword, tmp_path):
    senses = "".join(
        f'<sense><grammatical-info value="{pos}"/></sense>' for pos in ("Noun", "Verb")
    )
    bench.add("sami.lift", LIFT.replace("<sense/>", senses))
    both = [word.id for word in words.words(bench.store, "sme") if word.headword == "guolli"]
    for word, other in zip(both, ("fin kala", "fin kieli"), strict=True):
        perform(bench.store, Decide("Aili", (pair_of(word, bench.id(other)),), Verdict.COGNATE))
    kinword("export", "lift", path := tmp_path / "out.lift")
    assert etree.parse(path).xpath("//entry[@id='a']/etymology/form/text/text()") == [
        "kala",
        "kieli",
    ]


def test_giella_carries_the_whole_etymon_once(bench, kinword, tmp_path):
    entries = "".join(f"<e><lg><l>{word}</l></lg></e>" for word in ("guolli", "-laš"))
    bench.add("N.xml", f'<r xml:lang="sme">{entries}</r>')
    save_fish(bench)
    for _ in range(2):
        kinword("export", "giella", path := tmp_path / "N.xml")
    reflex, derivative = etree.parse(path).iter("etymology")
    assert [(e.get("type", e.tag), e.text) for e in (*reflex, *derivative)] == [
        ("cognate?", "*kala"),
        ("cognate", "kala"),
        ("cognate", "kue´ll"),
        ("lent", "kirja"),
        ("derivative", "-laš"),
        ("inher", "*kuolē"),
        ("borrowed?", "*k"),
        ("note", note := f"Kinword: note {NOTE} [etymon 12; Lehtiranta 1989: 60]"),
        ("derived", "guolli"),
        ("note", note),
    ]
    assert reflex[6].get("source").endswith("; Baltic; ‘carp’; stratum early")
    bench.add("N.xml", written := path.read_bytes())
    kinword("export", "giella", path)
    assert path.read_bytes() == written


def test_lift_carries_the_whole_etymon_once(bench, kinword, tmp_path):
    bench.add("sami.lift", LIFT.replace("giehta", "-laš"))
    save_fish(bench)
    kinword("export", "lift", path := tmp_path / "sami.lift")
    added = etree.parse(path).findall("entry[@id='a']/etymology")
    assert [(e.get("type"), e.get("source"), e.findtext("form/text")) for e in added[3:]] == [
        ("lent", "Finnish", "kirja"),
        ("derivative", "North Sami", "-laš"),
        ("proto", "PS", "*kuolē"),
        ("borrowed?", "Baltic", "*k"),
        ("note", "", None),
    ]
    bench.add("sami.lift", written := path.read_bytes())
    kinword("export", "lift", path)
    assert path.read_bytes() == written


def test_two_levels_with_the_same_proto_form_are_both_added(store, kinword, tmp_path):
    desk = EtymonDesk(store).load(["fin"])
    desk.add("N_smenob.xml", giella())
    desk.accept(
        "sme guolli", "fin kala", proto_forms=(ProtoForm("*kala", "PF"), ProtoForm("*kala", "PU"))
    )
    kinword("export", "giella", tmp_path / "out.xml")
    assert len(etree.parse(tmp_path / "out.xml").xpath("//etymon[. = '*kala']")) == 2
