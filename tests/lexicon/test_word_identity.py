import pytest

from core.cognates.verdicts import Verdict
from core.errors import KinwordError, Problem
from core.io.files import File
from core.lexicon.entries import Gloss, gloss_text
from core.review.decisions import Decision
from db.lexicon import dictionaries, words
from db.review import decisions
from kinword.lexicon import editing
from kinword.lexicon.lookup import WordReference, listed_words, resolve


def ids(store, language="fin"):
    """Each word's id, by its glosses."""
    return {gloss_text(word.glosses): word.id for word in words.words(store, language)}


def test_ways_of_typing_a_word_are_one_word_shown_as_imported(store, load):
    load("kue´ll|N|fish", "kuẹʹll|N|catch", "lett|N|place", "leʹtt|N|dish", language="sms")
    assert [word.headword for word in words.words(store, "sms")] == ["kue´ll", "lett", "leʹtt"]
    assert words.search(store, "sms", "kuell") == [ids(store, "sms")["fish; catch"]]


def test_a_gloss_that_is_spelt_alike_in_two_languages_is_shown_once():
    glosses = [Gloss("dag", "nob"), Gloss("dag", "swe"), Gloss("dygn", "swe")]
    assert gloss_text(glosses) == "dag; dygn"


def test_senses_that_read_alike_are_shown_once():
    senses = [("tongue", "eng", 0), ("kieli", "fin", 0), ("speech", "eng", 1), ("kieli", "fin", 1)]
    assert gloss_text(Gloss(*sense) for sense in senses) == "tongue; kieli; speech"


def test_dictionaries_share_a_word_of_one_spelling_and_part_of_speech(store, load):
    load("kala|N|fish", "tuli|N|fire", "tuli|V|came", "vesi||water", name="a.tsv")
    load("kala||fisk", "tuli||ild", "vesi|N|vann", name="b.tsv")
    assert set(ids(store)) == {"fish; fisk", "fire", "came", "ild", "water; vann"}


@pytest.mark.parametrize("order", [1, -1])
def test_homonyms_belong_to_their_dictionary(store, load, order):
    files = [
        ("a", "kuusi|N|six|1", "kuusi|N|spruce|2"),
        ("b", "kuusi|N|gran|1"),
        ("c", "kuusi|N|x"),
    ]
    for name, *rows in files[::order]:
        load(*rows, name=f"{name}.tsv")
    assert set(ids(store)) == {"six", "spruce", "gran", "x"}


def test_a_transcription_is_not_the_written_word(store, load, kinword, tmp_path):
    load("kala|N|fish")
    (tmp_path / "heard.tsv").write_text("word\tgloss\nkala\theard\n")
    kinword("import", tmp_path / "heard.tsv", "--lang", "fin", "--transcribed")
    assert [word.transcribed for word in words.words(store, "fin")] == [False, True]


def test_ids_survive_renumbering_and_relabelling(store, load):
    load("kuusi|N|six|1", "kuusi|N|spruce|2", "kala|V|fish", "tuli|N|fire")
    before = ids(store)
    load("kuusi|N|spruce|1", "kuusi|N|six|2", "kala|N|fish", "tuli|N|fire|1", "tuli|N|light|2")
    assert before.items() < ids(store).items()


def test_search_puts_the_best_match_first(store, load):
    load("kalastaa|V|to fish", "raakala|N|raw", "kälä|N|x", "kala|N|fish", "hauki|N|kala", "öö|N|%")
    found = words.words_by_id(store, ranked := words.search(store, "fin", "kala"))
    assert [found[n].headword for n in ranked] == ["kala", "kälä", "hauki", "kalastaa", "raakala"]
    assert words.search(store, "fin", "%") == [ids(store)["%"]]


def test_a_row_names_one_word_or_is_reported(store, load):
    load("kuusi|Num|six|1", "kuusi|N|spruce|2", "kala|N|fish")
    known = ids(store)

    def named(word, **cells):
        (found,) = resolve(store, [WordReference("row 2", "fi", word, **cells)])
        return found.cause if isinstance(found, Problem) else found.id

    assert named("kuusi", pos="noun") == named("kuusi", homonym="2") == known["spruce"]
    assert named("kuusi", id=str(known["six"])) == known["six"]
    assert named("kala", id=str(known["six"])) == known["fish"]
    assert "is 2 words" in named("kuusi")
    assert "not among" in named("kala", pos="V")
    listed, problems = listed_words(store, "fin", File("list.txt", b"kuusi\n\nzz\n"))
    assert ([word.homonym for word in listed], problems[0].place) == ([1, 2], "list.txt, line 3")


def test_a_merge_joins_decisions_and_a_split_takes_them_back(store, load):
    load("kala|N|fish", "kalla|N|catch")
    load("guolli|N|fisk", language="sme")
    fish, catch, guolli = *ids(store).values(), ids(store, "sme")["fisk"]
    decisions.record(store, [Decision(catch, guolli, Verdict.COGNATE, "Reviewer")])

    assert editing.merge_words(store, [catch, fish]) == fish
    load("kala|N|fish", "kalla|N|catch")
    assert ids(store) == {"fish; catch": fish}
    assert words.words_by_id(store, [catch])[catch].id == fish
    assert list(decisions.standing(store)) == [(fish, guolli)]

    editing.split_word(store, fish, [dictionaries.records(store, word_ids=[fish])[1].id])
    assert ids(store) == {"fish": fish, "catch": catch}
    assert list(decisions.standing(store)) == [(catch, guolli)]
    with pytest.raises(KinwordError, match="one language"):
        editing.merge_words(store, [fish, guolli])


def test_a_split_outlives_the_next_edition(store, load):
    load("kuusi|N|six", "kuusi|N|spruce")
    (word,) = ids(store).values()
    new = editing.split_word(store, word, [dictionaries.records(store)[1].id])
    load("kuusi|N|spruce, fir", "kuusi|N|six", "kala|N|fish")
    assert {"six": word, "spruce, fir": new}.items() < ids(store).items()
