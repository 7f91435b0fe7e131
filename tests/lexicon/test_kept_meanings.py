"""Decisions across editions, the questions that an edition raises, and the ways back."""

import pytest

from core.cognates.verdicts import Verdict
from core.lexicon.entries import gloss_text
from core.review.decisions import Decision
from db.lexicon import dictionaries, set_aside, words
from db.review import decisions
from kinword.actions import perform
from kinword.lexicon import editing
from kinword.lexicon.actions import MergeWords, SeparateWords
from kinword.lexicon.losses import LossError
from kinword.lexicon.starter import load_starter_if_empty

REST = [f"sana{letter}|N|thing {letter}" for letter in "abcdefgh"]


def decide(store, load, text):
    load("sátni|N|word", language="sme")
    pair = words.search(store, "fin", text)[0], words.search(store, "sme", "sátni")[0]
    decisions.record(store, [Decision(*pair, Verdict.COGNATE, "Reviewer")])


def decided(store):
    """The Finnish word in use that has the decision."""
    ((pair, _),) = decisions.standing(store).items()
    found = (w for w in words.words(store, "fin") if w.id in pair)
    return next((f"{word.headword} {gloss_text(word.glosses)}" for word in found), None)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            ["vuori|N|mountain|1", "vuori|N|lining|2"],
            ["vuori|N|lining of a coat|1", "vuori|N|a high mountain|2"],
            "vuori a high mountain",
        ),
        (
            ["kuu|N|moon, month|1", "kuu|N|month|2"],
            ["kuu|N|month|1", "kuu|N|moon, month|2"],
            "kuu moon, month",
        ),
        (["vuori|N|mountain|2", "vuori|N|lining|1"], ["vuori|N|mountain"], "vuori mountain"),
        (["näkö|V|sight"], ["näkö|N|sense of sight"], "näkö sense of sight"),
        (["jokki|N|river"], ["joki|N|river"], "joki river"),
        (["joki|N|rivre"], ["joki|N|river"], "joki river"),
    ],
)
def test_a_decision_follows_its_meaning(store, load, old, new, expected):
    load(*old, *REST)
    decide(store, load, old[0].split("|")[2].split(",")[0])
    load(*new, *REST)
    assert decided(store) == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["vuori|N|mountain", "vuori|N|lining"], ["vuori|N|mountain|1", "vuori|N|lining|2"]),
        (["vuori|N|mountain|1", "vuori|N|lining|2"], ["vuori|N|fôr|1", "vuori|N|fjell|2"]),
        (["vuori|N|mountain|1", "vuori|N|lining|2"], ["vuori|N|lining|1"]),
        (["vuorri|N|mountain"], ["vuori|N|mountain", "vuorra|N|mountain"]),
        (["vuori|N|mountain"], ["tunturi|N|mountain"]),
    ],
)
def test_in_doubt_the_edition_asks_and_no_decision_moves(store, load, old, new):
    load(*old, *REST)
    decide(store, load, "mountain")
    before = words.words(store, "fin")
    with pytest.raises(LossError, match=r"1 with decisions: vuor.*mountain"):
        load(*new, *REST)
    assert words.words(store, "fin") == before
    load(*new, *REST, allow_loss=True)
    assert decided(store) is None
    editing.exchange(store, editing.bringing_back(store, set_aside.listed(store)[0]))
    assert words.words(store, "fin") == before


def test_the_user_can_say_which_word_it_has_become(store, load):
    load("vuori|N|mountain", "vuori|N|lining", *REST)
    decide(store, load, "mountain")
    old, last = words.search(store, "fin", "vuori")[0], words.search(store, "sme", "sátni")[0]
    rows = "vuori|N|lining|1", "vuori|N|mountain|2", *REST
    load(*rows, allow_loss=True, successors=((old, last + 2),))
    assert decided(store) == "vuori mountain"


def test_a_shorter_file_is_refused_and_both_editions_stay_in_reach(store, kinword, tmp_path):
    path, rows = tmp_path / "list.tsv", [f"sana{a}{b}" for a in "abcde" for b in "abcdefgh"]
    path.write_text("\n".join(["word", *rows]))
    kinword("import", path, "--lang", "fin")
    path.write_text("\n".join(["word", *rows[:25]]))
    assert "takes away 15 of its 40 words" in kinword("import", path, status=1).err
    kinword("import", path, "--allow-loss")
    kinword("dictionaries", "list.tsv", "--remove")
    listed = kinword("dictionaries", "--set-aside").rows
    assert [(r["entries"], r["reason"]) for r in listed] == [("25", "removed"), ("40", "replaced")]
    kinword("dictionaries", "list.tsv", "--bring-back")
    assert len(words.words(store, "fin")) == 25
    kinword("dictionaries", listed[1]["number"], "--bring-back")
    assert len(words.words(store, "fin")) == 40


def test_a_dictionary_comes_back_whole_beside_a_namesake(store, load, kinword, tmp_path):
    entries = '<e><lg><l pos="N">guolli</l></lg></e><e><lg><l pos="N">???</l></lg></e>'
    (path := tmp_path / "N_smenob.xml").write_text(f'<r xml:lang="sme">{entries}</r>')
    kinword("import", path, "--name", "Mine", "--credit", "Me")
    problems = dictionaries.problems(store, 1)
    editing.remove_dictionary(store, "Mine")
    load("kala|N|fish", name="Mine")
    kinword("dictionaries", "Mine", "--bring-back")
    _, back = dictionaries.listings(store)
    assert (back.dictionary.name, back.dictionary.credit) == ("Mine (2)", "Me")
    assert dictionaries.original(store, back.parts[0].id).data == path.read_bytes()
    assert dictionaries.problems(store, back.dictionary.id) == problems != []


def test_an_edition_remembers_its_columns_and_language(store, kinword, tmp_path):
    (path := tmp_path / "list.tsv").write_text("X\tY\nfish\tkala\nwater\tvezi\n")
    kinword("import", path, "--lang", "vep", "--column", "Y=word", "--column", "X=gloss")
    path.write_text("X\tY\nfish\tkala\nwater\tvezi\nsnow\tlumi\n")
    kinword("import", path)
    assert [word.headword for word in words.words(store, "vep")] == ["kala", "vezi", "lumi"]
    path.write_text("word\tgloss\nguolli\tfisk\n")
    assert "which language" in kinword("import", path, status=1).err


def test_a_merge_with_a_word_that_has_gone_can_be_undone(store, load):
    load("vuori|N|mountain", *REST)
    decide(store, load, "mountain")
    gone = words.search(store, "fin", "vuori")[0]
    load("joki|N|river", "tunturi|N|fell", *REST, allow_loss=True)
    wrong, right = (words.search(store, "fin", text)[0] for text in ("joki", "tunturi"))
    perform(store, perform(store, MergeWords((gone, wrong))).undo)
    assert decided(store) is None
    perform(store, MergeWords((gone, right)))
    assert decided(store) == "tunturi fell"
    assert [word.id for word in words.merged_words(store, [right])] == [gone]
    perform(store, SeparateWords((right, gone), ((gone, None),)))
    assert decided(store) is None


def test_a_hidden_starter_entry_does_not_keep_a_split_word_from_its_decisions(store, load):
    load_starter_if_empty(store)
    load("kala|N|fish", "vesi|N|water")
    both = sorted(words.words(store, "fin"), key=lambda word: word.id)
    decide(store, load, both[1].headword)
    before = decided(store)
    merged = editing.merge_words(store, [word.id for word in both])
    own = [r for r in dictionaries.records(store, word_ids=[merged]) if r.lexeme_id != merged]
    editing.split_word(store, merged, [own[-1].id])
    assert decided(store) == before
