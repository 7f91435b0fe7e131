"""`kinword propose` on a word list of invented languages."""

from collections import defaultdict

import pytest

from tests.support.invented_languages import CHANGES, spellings

ROOTS = spellings(80)
LAWS = {"sme": {}, "smn": str.maketrans("su", "šo"), "sms": CHANGES}


def form(language, concept):
    """Skolt Sami has another root for every fourth concept."""
    is_replaced = language == "sms" and concept % 4 == 0
    return ROOTS[concept + 40 * is_replaced].translate(LAWS[language])


@pytest.fixture
def load(kinword, tmp_path):
    def load(command, *lines):
        (path := tmp_path / f"{command}.tsv").write_text("\n".join(lines), "utf-8")
        kinword(command, path)

    return load


@pytest.fixture
def word_list(load):
    rows = (f"{code}\tidea {n}\t{form(code, n)}" for code in LAWS for n in range(40))
    load("import", "language\tconcept\tword", *rows)


def sets_in(result):
    found = defaultdict(set)
    for row in result.rows:
        assert 0 <= float(row["probability"]) <= 1
        found[row["set"]].add((row["language"], row["word"]))
    return list(found.values())


def members(concept, languages=LAWS):
    return {(code, form(code, concept)) for code in languages}


def test_each_concept_is_divided_into_its_cognate_sets(kinword, word_list):
    result = kinword("propose", "--by-concept")
    assert list(result.rows[0])[:5] == ["set", "language", "word", "probability", "concept"]
    assert len(result.rows) == 120
    found = sets_in(result)
    right = [members(n, LAWS if n % 4 else ["sme", "smn"]) in found for n in range(40)]
    assert sum(right) >= 37


def test_spaces_between_segments_change_no_set(kinword, load):
    rows = [(code, n, " ".join(form(code, n))) for code in LAWS for n in (0, 1)]
    load("import", "language\tconcept\tword", *("{}\tidea {}\t{}".format(*x) for x in rows))
    found = sets_in(kinword("propose", "--by-concept"))
    assert {(code, word) for code, n, word in rows if n == 1} in found
    assert len(found) == 3


@pytest.mark.parametrize("options", [(), ("--by-concept",)])
def test_the_sets_agree_with_every_decision(kinword, load, word_list, options):
    verdicts = {0: "cognate", 1: "unrelated", 2: "loan"}
    rows = (f"sme\t{form('sme', n)}\tsms\t{form('sms', n)}\t{v}" for n, v in verdicts.items())
    load("labels", "lang_a\tword_a\tlang_b\tword_b\tverdict", *rows)
    found = sets_in(kinword("propose", *options))
    together = [any(members(n, ["sme", "sms"]) <= own for own in found) for n in range(4)]
    assert together == [True, False, False, True]


def test_only_the_named_languages_are_printed(kinword, word_list):
    found = sets_in(kinword("propose", "sms", "North Sami"))
    assert members(1, ["sme", "sms"]) in found
    assert {language for own in found for language, _ in own} == {"sme", "sms"}


def test_what_cannot_be_proposed_gets_a_remedy(kinword, load):
    load("import", "language\tword", "sme\tguolli", "fin\tkala")
    assert "Name two or more" in kinword("propose", "sme", status=1).err
    assert "There are no words in" in kinword("propose", "sme", "sms", status=1).err
    assert "leave out --by-concept" in kinword("propose", "--by-concept", status=1).err


def test_every_word_is_printed_however_little_there_is_to_compare(kinword, load):
    rows = "sme\tfish\tguolli", "fin\twater\tvesi", "fin\ttone\ta⁵⁵", "sme\ttone\tʔ+"
    load("import", "language\tconcept\tword", *rows)
    found = sets_in(kinword("propose", "--by-concept"))
    assert {("sme", "guolli")} in found
    assert sum(map(len, found)) == len(rows)
