"""A CLDF export comes back whole."""

import random
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from pycldf import Dataset

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, Member, ProtoForm, Role
from core.etymology.sources import Source
from core.io.files import File
from core.lexicon.editions import Target
from core.lexicon.entries import Origin
from core.lexicon.reading import read_dictionary
from core.review.decisions import Decision, new_uid
from db.lexicon import dictionaries, words
from db.review import decisions
from db.store import Store
from kinword.etymology.etymons import bibliography, etymons, save_etymons, undo_save
from kinword.etymology.judgements import accept
from kinword.export.exporting import export
from kinword.export.formats import ExportFormat
from kinword.lexicon.importing import files_at, import_files
from kinword.lexicon.starter import load_starter_if_empty
from tests.support.workbench import WORDS, Workbench

NAME = "Cognate sets decided in Kinword"
LANGUAGES = ("sme", "sms", "fin", "sjd", "upper_kautokeino")
TEXTS = ("", "=1+1", " =x", "  a\r\n\nb ", '"A", B; [c]', "#1", "{\\ä} 5% -- ~", "ǩ<b>", "NA", "-")
KEYS = ("ssa", "Häkkinen:2011", "dictionary1", "SSA")


def load_words(store, chance):
    """Each language has two dictionaries that both number homonyms, and predictions."""
    for language in LANGUAGES:
        for name in ("one", "two", "predicted"):
            forms = ["".join(chance.choices("aáǩʹl -", k=4)).join("ku") for _ in range(3)]
            rows = [
                f"{form}\t{chance.choice(['', 'noun'])}\t\t{name}\tord, =1; b" for form in forms
            ]
            rows += [f"kala\tnoun\t{n}\t{name} {n}\t" for n in (1, 2) if name != "predicted"]
            heading = "transcription" if name == "two" and language == "fin" else "word"
            text = "\n".join((f"{heading}\tpos\thomonym\tgloss_eng\tgloss_nob", *rows))
            origin = Origin.PREDICTED if name == "predicted" else Origin.DICTIONARY
            target = Target(f"{name} {language}", origin=origin)
            import_files(store, [File(f"{name}-{language}.tsv", text.encode())], language, target)
    return [word for language in LANGUAGES for word in words.words(store, language)]


def random_etymon(own, earlier, chance):
    def text():
        return chance.choice(TEXTS)

    def some(make):
        return tuple(dict.fromkeys(make() for _ in range(chance.randrange(3))))

    members = [Member(own[0])]
    for word in own[1:] + chance.sample(earlier, min(len(earlier), chance.randrange(2))):
        role = chance.choice([Role.REFLEX, *Role]) if word in own else Role.LOAN
        direction, is_doubtful = chance.choice(list(Direction)), chance.random() < 0.3
        members.append(Member(word, role, own[0].id, direction, text(), is_doubtful))
    aligned = [m.word for m in members if m.role is Role.REFLEX][: chance.randrange(4)]
    rows = {w.id: tuple(chance.sample(["", None], 2)) for w in aligned}
    borrowers = (None, *(member.word.id for member in members))
    return Etymon(
        tuple(members),
        chance.randrange(1, 500),
        some(lambda: ProtoForm("*" + text(), text())),
        some(lambda: DonorForm(*(text() for _ in range(4)), chance.choice(borrowers), True)),
        some(lambda: Citation(chance.choice([*KEYS, "my notes; p. 2"]), text())),
        text(),
        {
            w.id: (w.spelling[:2], *(w.spelling[2:] if c is None else c for c in rows[w.id]))
            for w in aligned
        },
    )


def save_etymons_at_random(store, chance):
    unused, used = load_words(store, chance), []
    chance.shuffle(unused)
    works = [
        Source(key, "book", {"author": "Å, B and C", "title": chance.choice(TEXTS), "päivä": "1"})
        for key in KEYS
    ]
    save_etymons(store, [], "Aili", uid=new_uid(), sources=works)
    while own := [unused.pop() for _ in range(min(len(unused), chance.randint(1, 7)))]:
        with suppress(KinwordError):  # A loan may contradict what an earlier etymon says.
            save_etymons(store, [random_etymon(own, used, chance)], "Aili", uid=new_uid())
        used += own


def decide_pairs_at_random(store, chance):
    """It gives compounds in two etymons, merged numbers and decisions that conflict."""
    bench = Workbench(store).load()
    for part, other in (("jiekŋa", "jää"), ("mearra", "meri")):
        bench.decide(f"sme {part}", f"fin {other}")
        bench.decide("sme jiekŋamearra", f"fin {other}")
    for _ in range(14):
        a, b = (chance.choice(words.words(store, code)).id for code in chance.sample([*WORDS], 2))
        verdict = chance.choice([Verdict.COGNATE, Verdict.COGNATE, *Verdict])
        borrower = chance.choice([a, b, None]) if verdict is Verdict.LOAN else None
        decisions.record(store, [Decision(a, b, verdict, "Aili", borrower=borrower)])
        etymons(store)  # Numbers are given when the etymons are read.


def contents(store):
    """The etymons, with each word in the place of its id. Homonyms may be numbered anew."""

    def whole(etymon):
        named = {m.word.id: replace(m.word, id=0, homonym=0) for m in etymon.members}
        return replace(
            etymon,
            members={
                replace(m, word=named[m.word.id], base=named.get(m.base)) for m in etymon.members
            },
            donors=[replace(d, borrower=named.get(d.borrower)) for d in etymon.donors],
            conflicts={frozenset(map(named.get, pair)) for pair in etymon.conflicts},
            alignment={named[word]: row for word, row in etymon.alignment.items()},
        )

    return [whole(etymon) for etymon in etymons(store)], dict(bibliography(store))


def bring_in(store, path):
    assert "since the export" not in str(read_dictionary(files_at([path])).problems)
    editions = import_files(store, files_at([path]))
    return accept(store, editions[0].dictionary.name)


@pytest.fixture
def fresh(tmp_path):
    with closing(Store.open(tmp_path / "fresh")) as store:
        yield store


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fill", [save_etymons_at_random, decide_pairs_at_random])
def test_random_etymons_come_back_whole_and_only_once(store, fresh, tmp_path, fill, seed):
    fill(store, random.Random(seed))
    assert len(etymons(store)) > 1
    export(store, ExportFormat.CLDF, folder := tmp_path / "cldf")
    assert Dataset.from_metadata(metadata := folder / "Wordlist-metadata.json").validate()

    assert not bring_in(fresh, metadata).problems
    assert contents(fresh) == contents(store)

    before = decisions.revision(fresh), len(dictionaries.listings(fresh))
    assert "already known" in str(bring_in(fresh, folder))
    assert (decisions.revision(fresh), len(dictionaries.listings(fresh))) == before
    assert contents(fresh) == contents(store)


@pytest.fixture
def exported(store, tmp_path):
    """Etymon 1 is guolli and kala, with a source."""
    bench = Workbench(store).load()
    bench.decide("sme guolli", "fin kala", proto_form="*kala")
    save_etymons(store, [], "Aili", uid=new_uid(), sources=[Source("ssa", "book")])
    export(store, ExportFormat.CLDF, tmp_path / "cldf")
    return tmp_path / "cldf"


def test_the_command_takes_an_export_and_its_own_store_gains_nothing(store, kinword, exported):
    before = contents(store)
    assert "already known: 1" in kinword("import", exported, "--cognates").err
    assert contents(store) == before


def test_a_number_or_key_in_use_stays_with_its_owner(fresh, exported):
    Workbench(fresh).load().decide("sme giella", "fin kieli")
    save_etymons(fresh, [], "Biret", uid=new_uid(), sources=[Source("ssa", "article")])
    before = contents(fresh)
    restored = bring_in(fresh, exported)
    assert [(p.place, p.cause) for p in restored.problems] == [
        ("Source ssa", "The bibliography has it otherwise."),
        ("Etymon 1", "It is 2 here."),
    ]
    assert [(e.number, e.reflexes[0].headword) for e in etymons(fresh)] == [
        (1, "kieli"),
        (2, "kala"),
    ]
    undo_save(fresh, restored.uid)
    assert contents(fresh) == before


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("members.csv", "reflex", "cousin", "cousin"),
        ("members.csv", "false", "EPÄTOSI", 'Doubt has "EPÄTOSI"'),
        ("forms.csv", "Senses", "X", "'Senses' is missing"),
        ("donors.csv", "Doubt", "Doubt\n1", "row 2 has 1 cells, not 8"),
        ("donors.csv", ",", ";", "its first row must have ID"),
        ("protoforms.csv", "1,1,", "1,1.0,", 'protoforms.csv names the set "1.0"'),
    ],
)
def test_a_damaged_export_gives_no_etymon(fresh, exported, name, old, new, cause):
    (exported / name).write_text((exported / name).read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(KinwordError, match=f"not as Kinword exported it: .*{cause}"):
        bring_in(fresh, exported)
    assert not etymons(fresh)


@pytest.mark.parametrize(
    ("name", "old", "new", "is_reported"),
    [
        ("cognates.csv", "false", "true", True),
        ("cognates.csv", "false", "FALSE", False),
        ("cognatesets.csv", "Merged\n", "Merged\n,,,,,\n \n", False),
        ("sources.bib", "@book", "@article", True),
        ("cognatesets.csv", "*kala", "*kuolē", True),
        ("protoforms.csv", "*kala", "*kuolē", False),
    ],
)
def test_an_edit_that_is_not_read_back_is_reported(kinword, exported, name, old, new, is_reported):
    (exported / name).write_text((exported / name).read_text("utf-8").replace(old, new), "utf-8")
    said = kinword("import", exported, "--cognates").err
    assert said.count("changed since the export") == said.count(f"{name}: It") == is_reported


def test_an_export_that_contradicts_a_decision_changes_nothing(fresh, exported):
    Workbench(fresh).load().decide("sme guolli", "fin kala", "unrelated")
    with pytest.raises(KinwordError, match="contradicts"):
        bring_in(fresh, exported)
    assert contents(fresh) == ([], {})


def test_starter_words_stay_marked(store, fresh, tmp_path):
    load_starter_if_empty(store)
    bench = Workbench(store)
    bench.decide("sme guolli", "fin kala")
    bench.add("mine.tsv", "word\nguolle\n", "sme")
    bench.decide("sme guolle", "fin kala")
    export(store, ExportFormat.CLDF, tmp_path / "cldf.zip")
    bring_in(fresh, tmp_path / "cldf.zip")
    (etymon,) = etymons(fresh)
    origins = {word.headword: word.origin for word in etymon.reflexes}
    assert origins == {"guolli": "starter", "kala": "starter", "guolle": ""}
