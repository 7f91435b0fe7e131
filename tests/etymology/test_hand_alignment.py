import pytest

from core.errors import KinwordError
from core.etymology.hand_alignment import as_typed, typed_alignment
from core.etymology.multiple_alignment import align_units
from core.lexicon.entries import Word
from kinword.etymology.alignments import alignment
from kinword.etymology.etymons import undo_save
from kinword.export.exporting import export
from kinword.export.formats import ExportFormat
from kinword.review.laws import correspondences
from tests.support.etymon_desk import EtymonDesk


def test_a_diphthong_or_a_cluster_is_one_cell():
    rows = [("č", "a", "lbm", "i"), ("s", "i", "lm", "ä"), ("č", "âʹ", "lmm")]
    assert align_units(rows) == [list(rows[0]), list(rows[1]), [*rows[2], ""]]


def test_a_correction_counts_in_the_correspondences_and_outlasts_a_new_member(store):
    def shown():
        return [as_typed(row) for row in alignment(store, desk.etymon("fin kala")).values()]

    def counted():
        return {str(found) for found in correspondences(store, "sme", "fin").support}

    desk = EtymonDesk(store).load()
    desk.accept("sme guolli", "fin kala")
    automatic, lines = counted(), ["k - al a", "g u oll i"]
    typed = dict(zip(desk.etymon("fin kala").reflexes, lines, strict=True))
    uid = desk.edit("fin kala", alignment=typed_alignment(typed))
    assert counted() == {"g : k", "u : ∅", "oll : al", "-i : -a"} != automatic
    desk.decide("fin kala", "sms kue´ll")
    assert [line.replace(" -", "") for line in shown()[:2]] == ["k al a", "g u oll i"]
    assert shown()[2].startswith("k ")
    undo_save(store, uid)
    assert counted() == automatic


@pytest.mark.parametrize("row", [("", "-", "la", "", "š"), ("a", " ", "b", "")])
def test_hyphens_and_spaces_in_a_word_can_be_typed(row):
    word = Word(1, "sme", "", "".join(row))
    [typed] = typed_alignment({word: as_typed(row)}).values()
    assert (sorted(typed), "".join(typed)) == (sorted(row), word.spelling)


@pytest.mark.parametrize("line", ["k a l", "k a l a a", "k o l a", ""])
def test_a_row_must_spell_its_word(line):
    with pytest.raises(KinwordError, match="does not spell kala"):
        typed_alignment({Word(1, "fin", "kala", "kala"): line})


def test_exports_have_the_alignment_that_the_page_shows(store, tmp_path):
    desk = EtymonDesk(store).load()
    desk.accept("sme giella", "fin kieli")
    shown = [as_typed(row) for row in alignment(store, desk.etymon("fin kieli")).values()]
    assert "ie" in shown[1].split()
    export(store, ExportFormat.EDICTOR, tmp_path / "edictor.tsv")
    export(store, ExportFormat.CLDF, tmp_path)
    for name in ("edictor.tsv", "cognates.csv"):
        assert all(row in (tmp_path / name).read_text("utf-8") for row in shown)
