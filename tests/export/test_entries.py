"""How an entry reads, and where it stands in the dictionary."""

import random
from itertools import count

import pytest

from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, Member, ProtoForm, Role
from core.etymology.publication.alphabets import alphabet_of
from core.etymology.publication.book import compile_book
from core.etymology.publication.entry import entry_spans
from core.etymology.sources import Source
from core.lexicon.entries import Gloss, Origin, Word

IDS = count(1)
SOURCES = {"ysa": Source("ysa", "book", {"author": "Lehtiranta, Juhani", "year": "1989"})}


def word(name, *glosses, **details):
    language, headword = name.split(" ", 1)
    own = tuple(Gloss(*gloss.split("@")) for gloss in glosses)
    return Word(next(IDS), language, headword, headword, glosses=own, **details)


def etymon(*members, **details):
    return Etymon(tuple(m if isinstance(m, Member) else Member(m) for m in members), **details)


def text(spans):
    return "".join(span.text for span in spans).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("typed", "printed"), [("kala", "*kala"), ("? kala", "? *kala"), ("PU *kala", "PU *kala")]
)
def test_a_proto_form_is_printed_with_one_asterisk(typed, printed):
    fish = etymon(word("fin kala"), proto_forms=(ProtoForm(typed),))
    assert text(entry_spans(fish, "fin", {})) == f"kala < {printed}."


def test_an_entry_reads_as_in_a_printed_dictionary():
    guolli = word("sme guolli", "fish")
    fish = etymon(
        word("fin kala", "fish"),
        word("sms kueʹll", "fish"),
        Member(word("sme guolástit"), Role.DERIVATIVE, guolli.id),
        word("smn kyeli", "fish"),
        guolli,
        proto_forms=(ProtoForm("*kuolē", "PS"),),
    )
    assert text(entry_spans(fish, "sme", {})) == (
        "guolli ‘fish’ < PS *kuolē; Inari kyeli, Skolt kueʹll; Finnish kala. Derivative: guolástit."
    )
    assert text(entry_spans(fish, "fin", {})) == (
        "kala ‘fish’ < PS *kuolē; North Sami guolli, Inari Sami kyeli, Skolt Sami kueʹll. "
        "Derivative: North Sami guolástit."
    )


def test_an_entry_tells_homonyms_apart_and_glosses_no_word_by_the_one_before():
    bottom = etymon(
        word("fin pohja", "bunn@nob"),
        word("olo pohju", "pohja@fin"),
        word("est põhi", "bunn@nob", homonym=1),
        word("est põhi", "basis@nob", homonym=2),
    )
    assert text(entry_spans(bottom, "fin", {})) == (
        "pohja ‘bunn’; Livvi pohju, Estonian põhi¹, põhi² ‘basis’."
    )
    assert len(compile_book([bottom], {}, [], head="fin").indexes["est"]) == 1


def test_an_entry_tells_loans_doubt_marks_notes_and_sources():
    meri, mere = word("fin meri", "sea"), word("est meri", "sea")
    sea = etymon(
        meri,
        mere,
        Member(word("liv meŗ", "lake", origin=Origin.PREDICTED), doubtful=True),
        Member(word("sme mearra", "sea"), Role.LOAN, meri.id, Direction.BORROWER, "early"),
        Member(word("smn meerâ", "sea"), Role.LOAN, mere.id),
        donors=(
            DonorForm("*mari", "Baltic", "sea", "old", doubtful=True),
            DonorForm("mar", "swe", borrower=mere.id),
        ),
        note="Or\nGermanic?",
        citations=(Citation("ysa", "74"), Citation("Aili's notes")),
        number=7,
        merged=(9,),
    )
    end = "Or Germanic? Sources: Lehtiranta 1989: 74; Aili's notes. No. 7 (also 9)"
    assert text(entry_spans(sea, "fin", SOURCES)) == (
        "meri ‘sea’ ← ? Baltic *mari ‘sea’ (old); Estonian meri, ? Livonian meŗ ‘lake’ (predicted)."
        " Loans: North Sami mearra ← Finnish meri (early); Inari Sami meerâ ↔ Estonian meri; "
        f"Estonian meri ← Swedish mar. {end}"
    )
    assert text(entry_spans(sea, "sme", SOURCES)).startswith(
        "mearra ‘sea’ ← Finnish meri (early) ← ? Baltic *mari ‘sea’ (old); Estonian meri,"
    )


def test_a_gloss_that_is_spelt_like_its_word_is_not_repeated():
    foot = etymon(word("est jalg", "fot"), word("izh jalka", "jalka"), word("olo jalgu", "jalka"))
    assert text(entry_spans(foot, "est", {})) == "jalg ‘fot’; Ingrian jalka ‘jalka’, Livvi jalgu."


def test_a_meaning_is_given_once_and_in_the_chosen_language():
    fish = etymon(
        word("sme guolli", "fisk@nob", "kala@fin"), word("smn kyeli", "kala@fin"), word("fin kala")
    )
    for language, gloss in (("nob", "fisk"), ("fin", "kala"), ("eng", "fisk")):
        spans = entry_spans(fish, "sme", {}, gloss_language=language)
        assert text(spans) == f"guolli ‘{gloss}’; Inari kyeli; Finnish kala."


@pytest.mark.parametrize(
    ("language", "in_order"),
    [
        ("sme", "addit azur áhkku cuoŋu čalbmi dálvi gáđđi gáfe -laš manna maŋŋi mapa vuovdi Ø"),
        ("smn", "aalmuš âlgâ čalme žaŋŋâ äijih ákku öljy"),
        ("sms", "âlgg čâʹlmm ǩiõll lett leʹtt lettu ooumaž õhtt päʹrnn žeevai ååʹn äʹrbb"),
        ("sma", "gieline gïele yöhke æjja öörre åabpa"),
        ("fin", "4H saha šakki Sami sami2 vyö zeniitti åkermanni äiti öljy"),
        ("est", "saba šokk zoo žanr taat vöö õde äke öö üks xanh"),
        ("rus", "ёж ель иод йод кот яма"),
        ("sjd", "а̄йк алт ӓдт ло̄нт ӆа ма нюнн ӈа ырр ӭгк я̄ввр"),
        ("kpv", "ош ӧш пу"),
        ("hun", "cukor csak dob"),
        ("unknown", "ábc abd straße strast ŧa zä я ω"),
    ],
)
def test_each_language_has_its_own_alphabetical_order(language, in_order):
    words = in_order.split()
    shuffled = random.Random(0).sample(words, len(words))
    assert sorted(shuffled, key=alphabet_of(language).key) == words


def test_every_etymon_has_a_place_and_every_word_is_indexed():
    etymons = [
        etymon(word("sme čalbmi"), word("fin silmä"), number=1),
        etymon(word("sme Áhkku"), word("fin äkkö"), number=2, citations=(Citation("ysa"),)),
        etymon(word("fin akka"), word("smn ákku", origin=Origin.STARTER), number=3),
        etymon(word("sme cuoŋu"), number=4),
    ]
    book = compile_book(etymons, SOURCES | {"uncited": Source("uncited")}, [], head="sme")
    assert book.title == "North Sami etymological dictionary"
    assert list(book.letters) == ["Á", "C", "Č"]
    assert [text(entry.spans) for entry in book.appendices["smn"]] == [
        "Inari ákku (starter list); Finnish akka. No. 3"
    ]
    assert list(book.indexes) == ["sme", "smn", "fin"]
    assert [text(line.spans) for line in book.indexes["fin"]] == [
        "akka, Inari ákku 3",
        "silmä, čalbmi 1",
        "äkkö, Áhkku 2",
    ]
    assert [work.key for work in book.bibliography] == ["ysa"]
