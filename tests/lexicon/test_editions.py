from core.cognates.verdicts import Verdict
from core.io.files import File
from core.lexicon.entries import gloss_text
from core.review.decisions import Decision
from db.lexicon import dictionaries, words
from db.review import decisions
from kinword.lexicon import editing, printing
from kinword.lexicon.importing import import_files
from kinword.lexicon.starter import NAME, load_starter_if_empty
from kinword.lexicon.summaries import changes

FIRST = ("kala|N|fish", "vesi|N|watre", "tuli|N|fire", "kuusi|N|six|1", "kuusi|N|spruce|2")


def headwords(store, language="fin"):
    return [word.headword for word in words.words(store, language)]


def names(store):
    return [listing.dictionary.name for listing in dictionaries.listings(store)]


def giella(name, *lemmas):
    entries = "".join(f'<e><lg><l pos="{name[0]}">{lemma}</l></lg></e>' for lemma in lemmas)
    return File(name, f'<r xml:lang="sme">{entries}</r>'.encode())


def test_the_same_file_again_changes_nothing(store, load):
    load(*FIRST)
    before = words.words(store, "fin"), words.revision(store, "fin")
    load(*FIRST)
    load(*FIRST, name="words (1).tsv")
    assert (words.words(store, "fin"), words.revision(store, "fin")) == before
    assert names(store) == ["words.tsv"]


def test_a_corrected_edition_shows_its_changes_and_keeps_decisions(store, load):
    load(*FIRST)
    load("dolla|N|fire", language="sme")
    revision = words.revision(store, "fin")
    pair = words.search(store, "fin", "tuli")[0], words.search(store, "sme", "dolla")[0]
    decisions.record(store, [Decision(*pair, Verdict.COGNATE, "Reviewer")])

    edition = load("kala|N|fish", "vesi|N|water", "joki|N|river", *FIRST[3:], allow_loss=True)
    assert changes(edition) == [
        ("gone", "tuli NOUN ‘fire’", ""),
        ("changed", "vesi NOUN ‘watre’", "vesi NOUN ‘water’"),
        ("added", "", "joki NOUN ‘river’"),
    ]
    assert headwords(store) == ["kala", "vesi", "kuusi", "kuusi", "joki"]
    assert words.revision(store, "fin") != revision
    assert printing.gone_rows(store) == [("fin", "tuli", "sme", "dolla", "cognate")]


def test_another_file_never_drops_the_first(store, load):
    load(*FIRST)
    load("kala|N|fish", "joki|N|river")
    load("guolli|N|fish", language="sme")
    assert load(*FIRST[1:], name="other.tsv").resembles == "words.tsv"
    assert headwords(store) == ["kala", "vesi", "tuli", "kuusi", "kuusi", "joki"]
    assert names(store) == ["words.tsv", "words.tsv (fin)", "words.tsv (sme)", "other.tsv"]


def test_the_user_can_say_that_a_file_is_a_new_edition(store, load, kinword, tmp_path):
    load(*FIRST)
    (tmp_path / "second.tsv").write_text("word\tpos\nkala\tN\n")
    kinword("import", tmp_path / "second.tsv", "--lang", "fin", "--replace", "words.tsv")
    assert (headwords(store), names(store)) == (["kala"], ["words.tsv"])


def test_a_file_for_each_part_of_speech_makes_one_dictionary(store):
    verbs = giella("V_smenob.xml", "borrat")
    import_files(store, [giella("N_smenob.xml", "guolli", "johka")])
    import_files(store, [verbs])
    import_files(store, [giella("N_smenob.xml", "guolli", "jávri")])
    assert headwords(store, "sme") == ["guolli", "borrat", "jávri"]
    (listing,) = dictionaries.listings(store)
    assert dictionaries.original(store, listing.parts[1].id) == verbs


def test_removed_words_come_back_with_their_ids(store, load):
    load(*FIRST)
    before = words.words(store, "fin")
    editing.remove_dictionary(store, "words.tsv")
    assert (words.languages(store), dictionaries.records(store)) == ([], [])
    assert words.words_by_id(store, [before[0].id]) == {before[0].id: before[0]}
    load(*reversed(FIRST), name="again.tsv")
    assert words.words(store, "fin") == before


def test_starter_words_give_way_to_a_real_dictionary(store, load):
    load_starter_if_empty(store)
    starters = {language.code: language.words for language in words.languages(store)}
    assert set(starters) == {"sme", "sma", "sms", "smn", "fin", "est"}
    assert min(starters.values()) > 240
    kala = words.search(store, "fin", "kala")[0]

    load("kala|N|fisk")
    assert [(w.id, gloss_text(w.glosses)) for w in words.words(store, "fin")] == [(kala, "fisk")]
    assert [language.code for language in words.languages(store) if not language.starter] == ["fin"]

    editing.remove_dictionary(store, "words.tsv")
    assert len(headwords(store)) == starters["fin"]
    editing.remove_dictionary(store, NAME)
    load_starter_if_empty(store)
    assert not words.languages(store)
