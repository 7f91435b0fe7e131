import pytest

from core.errors import KinwordError
from core.etymology.etymon import Citation
from core.etymology.sources import cited
from core.io.files import File
from kinword.actions import perform
from kinword.etymology.actions import SaveSources
from kinword.etymology.etymons import bibliography
from tests.support.etymon_desk import EtymonDesk

WORKS = r"""
% Invented works.
@string{press = "Lake Press"}
@Book{roots, Author = {Aino J{\"a}rvi and van Berg, Nils}, Title = {{S}ami roots: 50% & more},
  Year = 1989, Publisher = press, Address = {Inari}, url = {http://example.invalid/~a_b}}
@article{fish, editor = {\v{C}ech, Jan}, title = {Fish?}, journal = {Words}, volume = 3,
  pages = {1--9}, shorthand = {FW}}
"""


def add(store, text):
    return perform(store, SaveSources(File("works.bib", text.encode())), "Aili")


def test_bibtex_fills_the_bibliography_in_plain_text(store):
    assert add(store, WORKS).message == "Sources: 2 added."
    works = bibliography(store)
    assert [source.reference for source in works.values()] == [
        "Järvi, Aino & van Berg, Nils 1989. Sami roots: 50% & more. Inari: Lake Press. "
        "http://example.invalid/~a_b",
        "Čech, Jan (ed.). Fish? Words 3, 1–9.",
    ]
    citations = Citation("roots", "60"), Citation("fish"), Citation("My notes")
    assert [cited(c, works) for c in citations] == ["Järvi & van Berg 1989: 60", "FW", "My notes"]
    assert not add(store, WORKS).changed
    perform(store, add(store, "@book{fish, title = {Other}}").undo)
    assert bibliography(store) == works


def test_signs_within_a_field_are_text_and_others_are_et_al(store):
    add(store, '@book{x, author = {Berg, N. and others}, title = "No. 2 n = 45, {M\\"a} #1"}')
    work = bibliography(store)["x"]
    assert (work.short, work.fields["title"]) == ("Berg et al.", "No. 2 n = 45, Mä #1")


def test_strings_are_joined(store):
    add(store, WORKS + '@book{x, title = "A " # PRESS # { book}}')
    assert bibliography(store)["x"].fields["title"] == "A Lake Press book"


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("@book{x, title = {Open", "line 8: the entry cannot be read"),
        ("@book{x, title {No sign}}", "line 8: the entry cannot be read"),
        ("@book{x, title = {No comma} year = 1}", "line 8: the entry cannot be read"),
        ("@book x, title = {No brace}}", "line 8: the entry cannot be read"),
        ("@book{fish, title = {Again}}", "key of an earlier one"),
        ("@book{x, year = 1, year = 2}", "a field twice"),
        ("@book{, year = 1}", "needs a key"),
        ("@book{x, author = {A, B, C, D}}", "faulty name"),
    ],
)
def test_a_bad_file_is_explained_and_changes_nothing(store, bad, message):
    with pytest.raises(KinwordError, match=message):
        add(store, WORKS + bad)
    assert not bibliography(store)


def test_a_file_of_another_kind_is_explained(store):
    with pytest.raises(KinwordError, match="has no BibTeX entry"):
        add(store, "word\tgloss\nkala\tfish\n")


def test_only_a_source_that_is_not_cited_can_be_removed(store):
    add(store, WORKS)
    EtymonDesk(store).load().accept("fin kala", citations=(Citation("fish"),))
    with pytest.raises(KinwordError, match="FW is cited in etymon 1"):
        perform(store, SaveSources(removed=("roots", "fish")), "Aili")
    perform(store, SaveSources(removed=("roots",)), "Aili")
    assert list(bibliography(store)) == ["fish"]
