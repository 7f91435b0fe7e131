"""What each format allows beyond its commonest use, and the account of what was not read."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from core.io.files import File
from core.lexicon.entries import gloss_text
from core.lexicon.formats.source import UnknownLanguageError
from core.lexicon.reading import read_dictionary
from core.text.spelling import unify
from db.lexicon import words
from db.store import Store
from kinword.lexicon.importing import files_at

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def read(name, text, language=None, **beside):
    files = {name: text} | {name.replace("_", "."): text for name, text in beside.items()}
    return read_dictionary([File(name, text.encode()) for name, text in files.items()], language)


def listed(reading):
    return [f"{e.headword}|{e.pos}|{gloss_text(e.glosses)}" for e in reading.entries]


def languages(reading):
    return {(e.language, *(gloss.language for gloss in e.glosses)) for e in reading.entries}


def notes(reading):
    return " ".join(note.cause for note in reading.notes)


def tei(body, language="en"):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0" xmlns:xi="http://www.w3.org/2001/XInclude">'
        f'<text xml:lang="{language}"><body>{body}</body></text></TEI>'
    )


def tei_entry(form="<form><orth>lumi</orth></form>"):
    return f'<entry>{form}<sense><cit type="trans"><quote>snow</quote></cit></sense></entry>'


def lift(*entries):
    return f'<lift version="0.13">{"".join(entries)}</lift>'


def form(text, system="se", name="form"):
    return f'<{name} lang="{system}"><text>{text}</text></{name}>'


def lift_entry(headword, rest="", id_=""):
    return f'<entry id="{id_}"><lexical-unit>{form(headword)}</lexical-unit>{rest}</entry>'


def sense(pos, gloss):
    return f'<sense><grammatical-info value="{pos}"/>{form(gloss, "en", "gloss")}</sense>'


def test_tei_takes_its_language_from_the_form_or_the_name_before_the_text():
    on_form = tei(tei_entry('<form xml:lang="et"><orth>lumi</orth></form>'))
    assert languages(read("a.tei", on_form)) == {("est", "eng")}
    assert languages(read("vep-eng.tei", tei(tei_entry()))) == {("vep", "eng")}
    with pytest.raises(UnknownLanguageError):
        read("a.tei", tei(tei_entry()))


def test_tei_spellings_are_words_but_inflected_forms_are_named():
    forms = (
        '<form><orth>lumi</orth><orth>lum</orth><form type="infl"><orth>lume</orth></form></form>'
    )
    reading = read("a.tei", tei(tei_entry(forms), "et"))
    assert listed(reading) == ["lumi||snow", "lum||snow"]
    assert notes(reading) == "Not read: form/form."


def test_tei_with_a_projects_own_types():
    forms = '<form type="N"><orth>lumi</orth><orth type="variant">lum</orth></form>'
    entry = f'<entry>{forms}<sense><note type="def">snow</note><note>rare</note></sense></entry>'
    assert listed(read("a.tei", tei(entry, "et"))) == ["lumi||snow", "lum||snow"]


def test_tei_includes_the_files_below_it_once_and_names_the_others(tmp_path):
    (tmp_path / "work/letters").mkdir(parents=True)
    (tmp_path / "outside.xml").write_text(tei_entry("<form><orth>vale</orth></form>"))
    (tmp_path / "work/letters/l.xml").write_text(f"<div>{tei_entry()}</div>")
    names = "letters/l.xml", "../outside.xml", "main.tei", "absent.xml"
    main = tmp_path / "work/main.tei"
    main.write_text(tei("".join(f'<xi:include href="{name}"/>' for name in names), "et"))
    reading = read_dictionary(files_at([main]))
    assert [(e.headword, e.place) for e in reading.entries] == [("lumi", "letters/l.xml, line 1")]
    assert all(f'"{name}", which it includes' in notes(reading) for name in names[1:])


def test_toolbox_with_the_markers_of_fieldworks():
    text = "\\lx_Sme muohta\n\\lx_ipa muohtɑ\n\\ps_Eng Noun\n\\g_Eng snow\n\\d_Fin lumi\n\\xv a\n"
    reading = read("a.sfm", text)
    assert listed(reading) == ["muohta|NOUN|snow; lumi"]
    assert languages(reading) == {("sme", "eng", "fin")}
    assert notes(reading) == "Not read: \\lx_ipa, \\xv."


def test_toolbox_styles_pointers_minor_entries_and_parts_of_speech():
    text = (
        "\\lx |fv{dolla}\n\\ps n\n\\de |ifire|r as in fv:stuora_dolla\n\\se buollit2\n"
        "\\lx buollit\n\\hm 2\n\\ps v\n\\ge burn\n\\ps n\n\\ge blazes\n\\lx tolla\n\\mn dolla\n"
    )
    assert listed(read("a.sfm", text, "sme")) == [
        "dolla|NOUN|fire as in stuora dolla",
        "buollit|VERB|burn",
        "buollit|NOUN|blazes",
        "tolla|NOUN|fire as in stuora dolla",
    ]


@pytest.mark.parametrize("header", ["", "\\_sh v3.0 400 MDF 4.0 (alternate hierarchy)\n"])
def test_toolbox_senses_after_a_subentry(header):
    text = "\\lx oaivi\n\\sn 1\n\\ge head\n\\se oaivebávččas\n\\ge headache\n\\sn 2\n\\ge top\n"
    assert listed(read("a.sfm", header + text, "sme")) == [
        "oaivi||head; top",
        "oaivebávččas||headache",
    ]


def test_lift_recordings_and_annotations_are_not_text():
    audio = "se-Zxxx-x-audio"
    note = f'<annotation name="status">{form("done", "en")}</annotation>'
    meaning = (
        f'<sense><gloss lang="en"><text>snow</text>{note}</gloss>'
        f"<definition>{form('1.wav', 'fi-Zxxx-x-audio')}</definition></sense>"
    )
    forms = form("2.wav", audio) + form("muohta")
    both = f"<entry><lexical-unit>{forms}</lexical-unit>{meaning}</entry>"
    reading = read(
        "a.lift", lift(both, f"<entry><citation>{form('3.wav', audio)}</citation></entry>")
    )
    assert listed(reading) == ["muohta||snow"]
    assert audio in notes(reading)


def test_lift_senses_variants_and_ranges():
    link = '<relation type="_component-lexeme" ref="x"><trait name="variant-type"/></relation>'
    entries = lift_entry("čuovga", sense("Nome", "light") + sense("Sifa", "bright"), "x")
    ranges = (
        '<lift-ranges><range id="grammatical-info"><range-element id="Sifa">'
        f"<label>{form('Adjective', 'en')}</label></range-element></range></lift-ranges>"
    )
    reading = read("a.lift", lift(entries, lift_entry("čuovgu", link)), **{"a.lift-ranges": ranges})
    meanings = "NOUN|light", "ADJ|bright"
    assert listed(reading) == [f"{w}|{m}" for w in ("čuovga", "čuovgu") for m in meanings]
    assert not reading.ignored


def test_lexc_as_hfst_reads_it():
    text = (
        'LEXICON N\nlumi+N:lum N "weight: 2.5" ;\nkivi+N: kiv\n  N "stone"\n;\nsuo%<n%>:suo N ;\n'
        'jä0rvi+N:x N ;\nmaa#tie+N:x N "road"\n1%0+Num:x N ;\nmaa#tie+N:x N ;\n< [a|b]+ > N ;'
    )
    reading = read("a.lexc", text, "fin")
    nouns = "lumi|NOUN|", "kivi|NOUN|stone", "suo|NOUN|", "järvi|NOUN|"
    assert listed(reading) == [*nouns, "10|NUM|", "maatie|NOUN|"]
    assert [p.place[-2:] for p in reading.problems if p.skipped] == [" 8", "11"]


def test_giella_null_mixed_content_and_unread_fields():
    reading = read(
        "N_sme2x.xml",
        '<r><e><lg><l>nolla<!-- c --></l><lsub>nulla</lsub><etymology><cognate xml:lang="fin">nolla'
        '<t>zero</t></cognate></etymology></lg><mg><tg xml:lang="deu"><t>null</t></tg>'
        '<tg xml:lang="fin"><t>null</t></tg></mg></e></r>',
    )
    assert listed(reading) == ["nolla||null"]
    assert reading.entries[0].cognates[0].headword == "nolla"
    assert notes(reading) == "Not read: unfinished translations, lg/lsub, cognate/t."


def test_apertium_paradigms_groups_and_joins():
    reading = read(
        "apertium-fin-est.fin-est.dix",
        '<dictionary><pardefs><pardef n="v"><e><p><l>da<s n="vblex"/></l><r>ma</r></p></e></pardef>'
        '<pardef n="loop"><e><par n="loop"/></e></pardef></pardefs><section>'
        '<e><p><l>juo</l><r>joo</r></p><par n="v"/></e><e><i>ala</i><ig><b/>osa</ig></e>'
        '<e><p><l>jos<s n="cnjsub"/><j/>ei</l><r>kui</r></p><par n="loop"/></e>'
        "</section></dictionary>",
        "fin",
    )
    assert listed(reading) == ["juoda|VERB|jooma", "ala osa||ala osa", "jos ei|SCONJ|kui"]


def test_a_wiktionary_list_has_an_entry_for_each_part_of_speech():
    row = "tuli\t<i>noun</i><br><ol><li>fire</li></ol><br><i>verb</i><br><ol><li>came</li></ol>"
    assert listed(read("a.tsv", f"{row}\r{row}", "fin")) == ["tuli|NOUN|fire", "tuli|VERB|came"] * 2


def test_wiktextract():
    common = {"lang": "Estonian", "lang_code": "et", "pos": "noun"}
    lines = [
        {"word": "tee", "etymology_number": 1, "senses": [{"glosses": ["way", "road"]}]},
        {"word": "tee", "etymology_number": 2, "senses": [{"glosses": ["tea"]}], "sounds": []},
        {"word": "teed", "senses": [{"glosses": ["plural of tee"], "form_of": [{"word": "tee"}]}]},
        {"word": 7},
    ]
    reading = read("a.jsonl", "\n".join(json.dumps(common | line) for line in lines))
    assert listed(reading) == ["tee|NOUN|road", "tee|NOUN|tea"]
    assert [entry.homonym for entry in reading.entries] == [1, 2]
    assert languages(reading) == {("est", "eng")}
    assert notes(reading) == "Not read: sounds, inflected forms and redirects."
    assert reading.problems[0].place == "a.jsonl, line 4"


def test_a_cldf_dictionary():
    tables = {"EntryTable": "entries.csv", "SenseTable": "senses.csv", "ExampleTable": "x.csv"}
    about = {"tables": [{"url": url, "dc:conformsTo": TERMS + t} for t, url in tables.items()]}
    reading = read(
        "metadata.json",
        json.dumps(about),
        entries_csv="ID,Language_ID,Headword,Part_Of_Speech,Stem\ne,vep,lumi,n,lume\n",
        senses_csv="ID,Entry_ID,Description\n1,e,snow\n2,e,winter\n",
    )
    assert listed(reading) == ["lumi|NOUN|snow; winter"]
    assert notes(reading) == "Not read: column Stem, table x.csv."


def test_cldf_with_a_zipped_table_and_a_list_of_concepts(tmp_path):
    column = {"name": "Parameter_ID", "propertyUrl": f"{TERMS}parameterReference", "separator": " "}
    table = {"url": "forms.csv", "dc:conformsTo": f"{TERMS}FormTable"}
    metadata = tmp_path / "metadata.json"
    metadata.write_text(json.dumps({"tables": [table | {"tableSchema": {"columns": [column]}}]}))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("forms.csv", "ID,Language_ID,Parameter_ID,Form\n1,fin,tree wood,puu\n")
    (tmp_path / "forms.csv.zip").write_bytes(stream.getvalue())
    for path in (metadata, tmp_path):
        assert listed(read_dictionary(files_at([path]))) == ["puu||tree", "puu||wood"]


def test_a_lone_cldf_table_as_a_spreadsheet_saves_it():
    assert listed(read("forms.csv", "Language_ID;Parameter_ID;Form\nfin;tree;puu")) == ["puu||tree"]


def test_a_modifier_acute_is_the_soft_sign():
    assert unify("čääˊcc", "sms") == unify("čääʹcc", "sms")


def test_a_released_stores_modifier_acutes_become_soft_signs(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "released" / "0001.zip") as archive:
        old = archive.extract("kinword.sqlite", tmp_path)
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("UPDATE lexemes SET spelling = 'čääˊcc' WHERE id = 1")
    store = Store.open(tmp_path)
    assert words.words_by_id(store, [1])[1].spelling == "čääʹcc"
    store.close()
