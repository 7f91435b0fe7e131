import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from db.lexicon import dictionaries
from db.review import decisions
from kinword import APP_FOLDER, catalogue
from kinword.catalogue import DataSet, Download
from kinword.catalogue.installing import DownloadJob

WORDS = "word\tgloss\tgloss_lang\tpos\nguolli\tfish, pike; catch\ten\tN\n???\n-laš\t=1+1\n"
JUDGED = (
    "ID\tDOCULECT\tCONCEPT\tFORM\tCOGID\n1\tFinnish\tfish\tkala\t1\n2\tEstonian\tfish\tkala\t1\n"
    "3\tNorth Sami\tfish\tguolli\t-1\n4\tFinnish\teye\tsilmä\t2\n"
)


@pytest.fixture
def written(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def published(tmp_path, written, monkeypatch):
    """The one file of a catalogue, served from this machine."""
    path = written("site/owner/repo/abc/src/my words.tsv", WORDS)
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    file = Download("owner/repo", "abc", "tiny/words.tsv", "src/my words.tsv", digest, len(WORDS))
    tiny = DataSet("tiny", "dictionary", "Tiny", "CC0", "A committee", (file,), ("sme",))
    monkeypatch.setattr(catalogue, "_all", lambda: {"tiny": tiny})
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        monkeypatch.setenv("KINWORD_MIRROR", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield path
        server.shutdown()


def test_import_then_words(kinword, written):
    result = kinword("import", written("words.tsv", WORDS), "--lang", "se")
    assert "words.tsv, row 3" in result.err
    assert "2 entries in North Sami" in result.err
    rows = kinword("words", "sme").rows
    assert [(r["word"], r["pos"], r["gloss"], r["gloss_lang"]) for r in rows] == [
        ("guolli", "NOUN", "fish, pike; catch", "eng"),
        ("-laš", "", "=1+1", ""),
    ]
    assert kinword("words", "sme", "--entries").rows[1]["place"] == "words.tsv, row 4"
    assert kinword("dictionaries", "words.tsv").rows[0]["place"] == "words.tsv, row 3"


def test_what_words_prints_can_be_imported(kinword, written):
    kinword("import", written("words.tsv", WORDS), "--lang", "sme")
    printed = kinword("words", "sme")
    kinword("import", written("copy.tsv", printed.out), "--lang", "smj")
    assert [r["gloss"] for r in kinword("words", "smj").rows] == [r["gloss"] for r in printed.rows]


def test_a_preview_stores_nothing(kinword, written):
    result = kinword("import", written("words.tsv", WORDS), "--lang", "sme", "--preview")
    assert [row["word"] for row in result.rows] == ["guolli", "-laš"]
    assert "l 3" in result.err
    assert "no words in North Sami" in kinword("words", "sme", status=1).err


def test_one_bad_file_leaves_the_store_as_it_was(kinword, written, tmp_path):
    written("folder/good.tsv", WORDS)
    written("folder/bad.xml", "<r>\n<e>")
    assert (
        "bad.xml, line 2" in kinword("import", tmp_path / "folder", "--lang", "sme", status=1).err
    )
    assert kinword("dictionaries").rows == []


def test_judgements_become_decisions_only_when_asked_and_only_once(kinword, written, store):
    assert "--cognates" in kinword("import", written("list.tsv", JUDGED)).err
    assert not decisions.standing(store)
    assert "added: 3" in kinword("dictionaries", "list.tsv", "--cognates").err
    assert "added: 0" in kinword("import", written("list.tsv", JUDGED), "--cognates").err
    verdicts = sorted(s.by_author["list.tsv"] for s in decisions.standing(store).values())
    assert verdicts == ["cognate", "loan", "loan"]


def test_an_etymology_links_to_a_loaded_word(kinword, written, store):
    kinword("import", written("words.tsv", WORDS), "--lang", "sme")
    cognates = '<cognate xml:lang="sme">guolli</cognate><cognate xml:lang="fin">kala</cognate>'
    path = written("N_sms2x.xml", f"<r><e><lg><l>kueʹll</l>{cognates}</lg></e></r>")
    assert '"kala" is not among' in kinword("import", path, "--cognates").err
    assert len(decisions.standing(store, "sme", "sms")) == 1


def test_fetch_downloads_once_and_imports_with_credit(kinword, published, store):
    kinword("fetch", "sme")
    published.unlink()
    assert "Nothing has changed" in DownloadJob("tiny").run_now(store).message
    (listing,) = dictionaries.listings(store)
    assert (listing.dictionary.credit, listing.entries_by_language) == ("A committee", {"sme": 2})


def test_fetch_takes_away_many_words_only_if_allowed(kinword, published, written):
    longer = written("old.tsv", "word\n" + "".join(f"gu{'o' * n}lla\n" for n in range(12)))
    kinword("import", longer, "--lang", "sme", "--name", "tiny")
    assert "kinword fetch tiny --allow-loss" in kinword("fetch", "tiny", status=1).err
    assert len(kinword("words", "sme").rows) == 12
    kinword("fetch", "tiny", "--allow-loss")
    assert len(kinword("words", "sme").rows) == 2


def test_many_skipped_rows_are_counted_and_listed_on_request(kinword, written):
    path = written("words.tsv", "word\tgloss\n" + "???\tx\n" * 30 + "guolli\tfish\n")
    said = kinword("import", path, "--lang", "sme").err
    assert (said.count("Skipped"), "20 more" in said) == (10, True)
    assert len(kinword("dictionaries", "words.tsv").rows) == 30


def test_an_import_that_skips_every_row_is_refused(kinword, written):
    path = written("words.tsv", "word\tgloss\n???\tfish\n")
    assert "No words were found" in kinword("import", path, "--lang", "sme", status=1).err
    assert kinword("dictionaries").rows == []


def test_a_failed_download_keeps_nothing(kinword, published, tmp_path):
    published.write_text("word\nother\n")
    assert "checksum" in kinword("fetch", "tiny", status=1).err
    published.unlink()
    assert "404" in kinword("fetch", "tiny", status=1).err
    assert not [path for path in (tmp_path / "data").rglob("*") if path.is_file()]


def test_the_catalogue_credits_and_pins_everything(kinword):
    rows = kinword("fetch").rows
    assert {"sme", "sms", "krl", "vep", "liv", "vot", "myv"} <= {row["languages"] for row in rows}
    assert all(row["licence"] and row["credit"] for row in rows)
    files = [file for data_set in catalogue.data_sets("dictionary") for file in data_set.files]
    assert {(len(file.commit), len(file.sha256)) for file in files} == {(40, 64)}
    credits = (APP_FOLDER / "docs" / "data.md").read_text(encoding="utf-8")
    assert [row["name"] for row in rows if f"`{row['name']}`" not in credits] == []
    assert "has no" in kinword("fetch", "nothing", status=1).err


@pytest.mark.parametrize(
    "url", ["../forms.csv", "{outside}/forms.csv", "file://{outside}/forms.csv"]
)
def test_cldf_metadata_reaches_nothing_outside_its_folder(kinword, tmp_path, url):
    (tmp_path / "forms.csv").write_text("ID,Language_ID,Parameter_ID,Form\n1,fin,fish,kala\n")
    table = {
        "url": url.format(outside=tmp_path),
        "dc:conformsTo": "http://cldf.clld.org/v1.0/terms.rdf#FormTable",
    }
    (tmp_path / "set").mkdir()
    (tmp_path / "set/metadata.json").write_text(json.dumps({"tables": [table]}))
    assert "needs forms.csv" in kinword("import", tmp_path / "set/metadata.json", status=1).err
