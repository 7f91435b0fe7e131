"""Reading articles as newsrooms keep them."""

import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import KinwordError
from core.io.files import File
from core.ordering.archive import boundary_windows, paragraphs_of, read_archive, split_by_series
from core.text.sentences import sentences_in
from tests.support.articles import archive_text

FIRST = ("Prices in Åland rose by 2.4% in May.", "Dr. Smith of the U.K. office said so.")
SECOND = ("Food cost more, e.g. Finnish rye.", "“It will pass,” she said.")
ONE, TWO = " ".join(FIRST), " ".join(SECOND)
LINKED = ONE.replace("rose", '[rose](https://example.org/a_(b) "Title")')
WRAPPED = ONE.replace("by 2", "by\n2").replace("office ", "office\n")


def zipped(name, text):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, text)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("lines.txt", f"{ONE}\n{TWO}\n".encode()),
        ("mac.txt", f"{ONE}\r\r{TWO}".encode()),
        ("windows.TXT", f"A headline\r\n\r\n{ONE}\r\n\r\n{TWO}".encode("cp1252")),
        ("wrapped.txt", f"{WRAPPED}\n\n{TWO}".encode("utf-16")),
        ("notes.md", f"# Title\n\n1. {LINKED}\n\n| a. B c d. | E f g. |\n\n- **{TWO}**".encode()),
        ("page.html", f"<h1>A b c. D e f.</h1><p>{ONE}</p><p><b>{TWO}</b></p>".encode()),
        ("ons.json", json.dumps({"sections": [{"markdown": ONE}, {"markdown": TWO}]}).encode()),
        ("all.zip", zipped("2024/a.txt", f"{ONE}\n{TWO}\n{ONE}")),
    ],
)
def test_every_form_gives_the_same_paragraphs(name, data):
    articles, problems = read_archive([File(name, data)])
    assert (paragraphs_of(articles), problems) == ([FIRST, SECOND], [])


def test_a_bad_file_is_reported_and_the_rest_are_read():
    bad = [
        File("a.pdf", b"%PDF"),
        File("b.json", b"[1]"),
        File("c.html", b""),
        File("d.txt", b"\0"),
    ]
    articles, problems = read_archive([*bad, File("good.txt", ONE.encode())])
    assert paragraphs_of(articles) == [FIRST]
    assert [problem.place for problem in problems] == [file.name for file in bad]


def test_bridges_join_paragraphs_but_not_across_a_heading():
    text = f"{ONE}\n\nOne more thing happened.\n\n## Food\n\n{TWO}"
    articles, _ = read_archive([File("a.md", text.encode())])
    assert boundary_windows(articles) == [(*FIRST, "One more thing happened.")]


def test_a_split_keeps_each_article_on_one_side():
    articles, _ = read_archive([File("statfi.txt", archive_text().encode())])
    rest, apart = split_by_series(articles, share=0.2)
    assert (len(rest), len(apart)) == (8, 2)
    assert not set(paragraphs_of(rest)) & set(paragraphs_of(apart))


@given(st.text('aB .!?\n[]()*#<>"1', max_size=80))
def test_sentences_are_stretches_of_the_text(text):
    assert all(sentence in " ".join(text.split()) for sentence in sentences_in(text))
    assert read_archive([File("any.md", text.encode())])[1] == []


def test_an_old_encoding_is_asked_for_unless_only_punctuation_needs_it():
    text = "Prices rose in Kárášjohka. They fell in Čáhcesuolu."
    files = [File("old.txt", text.encode("iso-8859-10"))]
    with pytest.raises(KinwordError, match="--encoding iso-8859-10: Kárášjohka"):
        read_archive(files)
    assert " ".join(read_archive(files, "iso-8859-10")[0][0].paragraphs[0]) == text
    text = "Britain’s prices rose by £2. They fell later – a little, says © ONS."
    (article,), _ = read_archive([File("windows.txt", text.encode("cp1252"))])
    assert " ".join(article.paragraphs[0]) == text
