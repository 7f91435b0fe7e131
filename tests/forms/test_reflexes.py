"""`kinword reflexes`: predicting a set's missing member from all the others."""

from itertools import product

import pytest

from core.forms.letters import CONSONANT, VOWEL, base_of, kind_of
from core.forms.segments import SegmentCode

ROOTS = [*product(["tʃ", "s", "kʰ", "m"], ["aː", "o", "i"], ["l", "r", "n"], ["u", "e"])]
HEADER = ["ID", "East", "West", "Proto"]


def row(number, root, separator=" "):
    """East has lost the first consonant's identity, and West the first vowel's."""
    first, vowel, *rest = root
    words = ["h", vowel, *rest], [first, "ə", *rest], root
    return [str(number), *map(separator.join, words)]


def table(rows, header=HEADER, separator="\t"):
    return "".join(separator.join(cells) + "\n" for cells in [header, *rows])


@pytest.fixture
def reflexes(kinword, tmp_path):
    def run(asked, training=None, status=0):
        known = [row(number, root) for number, root in enumerate(ROOTS) if number % 7]
        (tmp_path / "asked.tsv").write_text(asked, encoding="utf-8")
        (tmp_path / "train.tsv").write_text(training or table(known), encoding="utf-8")
        files = tmp_path / "asked.tsv", "--train", tmp_path / "train.tsv"
        return kinword("reflexes", *files, status=status)

    return run


@pytest.mark.parametrize("separator", [" ", ""])
def test_a_word_is_put_together_from_what_each_language_has_kept(reflexes, separator):
    rows = [row(number, root, separator) for number, root in enumerate(ROOTS)]
    training = table(own for number, own in enumerate(rows) if number % 7)
    asked = table([*own[:3], "?"] for own in rows[::7])
    assert reflexes(asked, training).out == table(rows[::7])


def test_a_new_segment_is_carried_over_and_other_cells_stay(reflexes):
    asked = [["a", "?", "", "m y̠ː l u"], ["b", "?", "?", "s o r e"], ["c", "?", "", ""]]
    result = reflexes(table(asked))
    filled = [["a", "h y̠ː l u", "", "m y̠ː l u"], ["b", "h o r e", "s ə r e", "s o r e"], asked[2]]
    assert result.out == table(filled)
    assert "asked.tsv, row 4: It has no word to predict from." in result.err


def test_the_rows_of_the_file_teach_nothing(reflexes):
    asked = [["x", "?", "", "s o r e"], *[[str(n), "z z z z", "", "s o r e"] for n in range(30)]]
    assert reflexes(table(asked)).rows[0]["East"] == "h o r e"


def test_a_table_is_read_as_a_spreadsheet_saves_it(reflexes):
    asked = "\ufeffMy sets;;;;\r\n\r\n;Set;proto;EAST;\r\n;1; s  o r e ;?;\r\n;Source: me;;;\r\n"
    assert reflexes(asked).out == "Set\tproto\tEAST\n1\ts  o r e\th o r e\n"


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("", "has no cognate sets"),
        ("ID\tEast\tNorth\n1\th o r e\t?\n", "cannot teach North"),
        ("ID\tEast\teast\n1\th o r e\t?\n", "two columns for east"),
        ("ID\tEast\tProto\n1\t?\ts o r e\tx\n", "row 1 names no language in column 4"),
        ("East\tWest\tProto\n?\ts ə r e\ts o r e\n", "row 2 has ? for its id"),
        ("ID\tEast\tProto\n1\t?\tsore\n", "train.tsv has spaces between"),
    ],
)
def test_a_table_that_cannot_be_filled_gets_a_message(reflexes, asked, message):
    assert message in reflexes(asked, status=1).err


def test_a_segments_character_keeps_its_base_and_kind():
    words = ["tʃʰ aː ⁵⁵", *(f"a{number}" for number in range(100))]
    code = SegmentCode(words, separator=" ")
    assert [code.decode(code.encode(word)) for word in words] == words
    stop, vowel, _ = SegmentCode(words[:1], separator=" ").encode(words[0])
    assert (base_of(stop), kind_of(stop), kind_of(vowel)) == ("t", CONSONANT, VOWEL)
