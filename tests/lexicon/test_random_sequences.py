"""Random sequences of changes, against a model that knows only meanings and never a word's id."""

from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from core.cognates.verdicts import Verdict
from core.io.files import File
from core.lexicon.editions import Target
from core.lexicon.reading import read_dictionary
from core.review.decisions import Decision
from db.lexicon import dictionaries, set_aside, words
from db.review import decisions
from db.store import Store
from kinword.actions import perform
from kinword.lexicon import editing
from kinword.lexicon.actions import ExchangeDictionaries, ImportFiles, MergeWords, SplitWord
from kinword.lexicon.importing import import_files
from kinword.lexicon.losses import LossError

# Each meaning's row, as different editions might write it. # is the homonym's number.
ROWS = {
    "six": ["kuz|N|six|#", "kuz|N|the number six|#"],
    "spruce": ["kuz|N|spruce|#", "kuz|N|spruce tree|#"],
    "moss": ["kuz|N|moss|#"],
    "snow": ["lumi|N|snow|", "lummi|N|snow|"],
    "hot": ["hula|N|hot|", "hula|A|hot|", "hula|A|very hot|"],
    "fish": ["kala|N|fish|", "kala|N|fish, catch|"],
    "water": ["vezi|N|water|", "vesi|N|water|"],
}
FILES = {"first.tsv": ["six", "spruce", "moss", "snow", "hot"], "second.tsv": ["fish", "water"]}
ANY, UNDONE = st.integers(0, 11), st.sampled_from([False, False, True])


@st.composite
def editions(draw, name):
    order = draw(st.permutations(FILES[name]))[draw(st.integers(0, 1)) :]
    return {
        meaning: draw(st.sampled_from(ROWS[meaning])).replace("#", str(number))
        for number, meaning in enumerate(order, start=1)
    }


def meanings(*glossed):
    return {w for one in glossed for g in one.glosses for w in g.text.split() if w in ROWS}


def pick(items, number):
    return items[number % len(items)]


@dataclass
class Model:
    """`loaded` and `kept` have each edition's rows by meaning. `verdicts` are by partner."""

    loaded: dict = field(default_factory=dict)
    kept: list = field(default_factory=list)
    verdicts: dict = field(default_factory=dict)
    merged: set = field(default_factory=set)

    def put(self, name, rows):
        if name in self.loaded:
            self.kept.append(self.loaded.pop(name))
        if rows:
            self.loaded[name] = rows


class Lexicon(RuleBasedStateMachine):
    def __init__(self, home, kinword):
        super().__init__()
        self.home, self.kinword, self.store = home, kinword, Store.open(home)
        self.model, self.backup = Model(), None
        partners = "\n".join(["word", *(f"sátni{a}{b}" for a in "abcdefgh" for b in "abcd")])
        import_files(self.store, [File("partners.tsv", partners.encode())], "sme")
        self.partners = [word.id for word in words.words(self.store, "sme")]

    def teardown(self):
        self.store.close()

    def words(self):
        return words.words(self.store, "vep")

    def decided_words(self):
        """By partner: the word that the decision stands on."""
        others = {min(pair): max(pair) for pair in decisions.standing(self.store)}
        found = words.words_by_id(self.store, others.values())
        return {partner: found[id_] for partner, id_ in others.items()}

    def in_force(self):
        in_use = {word.id for word in self.words()}
        return {partner for partner, word in self.decided_words().items() if word.id in in_use}

    def seen(self):
        return sorted((w.headword, sorted(meanings(w))) for w in self.words()), self.in_force()

    def do(self, action, undone):
        """Returns whether the change stands."""
        before = self.seen()
        receipt = perform(self.store, action)
        if undone and receipt.undo:
            perform(self.store, receipt.undo)
            assert self.seen() == before
        return receipt.changed and not undone

    @initialize(rows=editions("first.tsv"))
    def begin(self, rows):
        self.load("first.tsv", rows, allow_loss=False, undone=False)
        for number in range(len(rows)):
            self.decide(number, Verdict.COGNATE)

    @rule(rows=editions("first.tsv"), allow_loss=st.booleans(), undone=UNDONE)
    def import_first(self, rows, allow_loss, undone):
        self.load("first.tsv", rows, allow_loss, undone)

    @rule(rows=editions("second.tsv"), allow_loss=st.booleans(), undone=UNDONE)
    def import_second(self, rows, allow_loss, undone):
        self.load("second.tsv", rows, allow_loss, undone)

    def load(self, name, rows, allow_loss, undone):
        text = "\n".join(["word|pos|gloss|homonym", *rows.values()]).replace("|", "\t")
        reading = read_dictionary([File(name, text.encode())], "vep")
        action = ImportFiles([reading], Target(name, replace=True, allow_loss=allow_loss))
        before, old = self.in_force(), self.model.loaded.get(name, {})
        dropped = old.keys() - rows.keys()
        at_stake = {p for p in before if self.model.verdicts[p][0] in dropped | self.model.merged}
        try:
            stands = self.do(action, undone)
        except LossError:
            assert at_stake and not allow_loss
            return
        assert before - (at_stake if allow_loss else set()) <= self.in_force()
        if stands:
            self.model.put(name, rows)
        elif list(old.items()) != list(rows.items()):
            self.model.kept.append(rows)

    @precondition(lambda self: self.model.loaded)
    @rule(number=ANY, undone=UNDONE)
    def remove(self, number, undone):
        name = pick(sorted(self.model.loaded), number)
        if self.do(ExchangeDictionaries(editing.Exchange(remove=(name,))), undone):
            self.model.put(name, None)

    @precondition(lambda self: self.model.kept)
    @rule(number=ANY)
    def bring_back(self, number):
        earlier = pick(set_aside.listed(self.store)[::-1], number)
        rows = self.model.kept.pop(number % len(self.model.kept))
        present = (earlier.name,) if earlier.name in self.model.loaded else ()
        self.do(ExchangeDictionaries(editing.Exchange((earlier.id,), present)), undone=False)
        self.model.put(earlier.name, rows)

    @rule(first=ANY, second=ANY, undone=UNDONE)
    def merge(self, first, second, undone):
        """Words that have gone take part too."""
        known = list(dict.fromkeys([*self.words(), *self.decided_words().values()]))
        if known and (a := pick(known, first)) != (b := pick(known, second)):
            members = words.merged_words(self.store, [a.id, b.id])
            if self.do(MergeWords((a.id, b.id)), undone):
                self.model.merged |= meanings(a, b, *members)

    @precondition(lambda self: self.model.merged)
    @rule(number=ANY, undone=UNDONE)
    def split(self, number, undone):
        if several := [word for word in self.words() if len(meanings(word)) > 1]:
            word = pick(several, number)
            record = pick(dictionaries.records(self.store, word_ids=[word.id]), number)
            self.do(SplitWord((word.id,), (record.id,)), undone)

    @rule(number=ANY, verdict=st.sampled_from(Verdict))
    def decide(self, number, verdict):
        if single := [word for word in self.words() if len(meanings(word)) == 1]:
            word = pick(single, number)
            partner = next(id_ for id_ in self.partners if id_ not in self.model.verdicts)
            decision = Decision(partner, word.id, verdict, "Reviewer")
            decisions.record(self.store, [decision])
            self.model.verdicts[partner] = *meanings(word), verdict, decision.uid

    @precondition(lambda self: self.model.verdicts)
    @rule(number=ANY)
    def undo_decision(self, number):
        partner = pick(sorted(self.model.verdicts), number)
        decisions.undo(self.store, self.model.verdicts.pop(partner)[2])

    @rule()
    def back_up_or_restore(self):
        path = self.home.with_suffix(".zip")
        if self.backup is None:
            self.kinword("backup", path)
            self.backup = deepcopy(self.model), self.seen()
            return
        self.store.close()
        self.kinword("restore", path)
        (self.model, seen), self.backup, self.store = self.backup, None, Store.open(self.home)
        assert self.seen() == seen

    @invariant()
    def every_edition_is_loaded_or_kept(self):
        def listed(records):
            return [(record.entry.headword, *meanings(record.entry)) for record in records]

        def expected(rows):
            return [(row.split("|")[0], meaning) for meaning, row in rows.items()]

        loaded = [pair for rows in self.model.loaded.values() for pair in expected(rows)]
        assert sorted(listed(dictionaries.records(self.store, languages=["vep"]))) == sorted(loaded)
        assert meanings(*self.words()) == {meaning for _, meaning in loaded}
        assert {word.headword for word in self.words()} <= {headword for headword, _ in loaded}
        kept = (set_aside.content(self.store, one.id) for one in set_aside.listed(self.store)[::-1])
        assert [listed(one.records) for one in kept] == list(map(expected, self.model.kept))

    @invariant()
    def every_decision_stands_on_its_meaning(self):
        standings = {min(pair): own for pair, own in decisions.standing(self.store).items()}
        assert standings.keys() == self.model.verdicts.keys()
        for partner, word in self.decided_words().items():
            meaning, verdict, _ = self.model.verdicts[partner]
            assert standings[partner].decisions[0].verdict is verdict
            assert meanings(word) == {meaning} or {meaning, *meanings(word)} <= self.model.merged


@pytest.mark.timeout(600)
def test_nothing_is_lost_or_moved(kinword, tmp_path, monkeypatch):
    homes = (tmp_path / f"home{number}" for number in count())

    def machine():
        monkeypatch.setenv("KINWORD_HOME", str(home := next(homes)))
        return Lexicon(home, kinword)

    seeded = settings(
        max_examples=12,
        phases=["generate"],
        stateful_step_count=20,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=seeded)
