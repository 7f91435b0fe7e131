"""A few words in a store, and a short way to decide on them."""

from core.cognates.verdicts import Verdict, pair_of
from core.io.files import File
from core.review.decisions import Decision
from db.lexicon import words
from db.review import decisions
from kinword.etymology.etymons import etymons
from kinword.lexicon.importing import import_files

WORDS = {
    "sme": "guolli:fish, giella:language, giehta:hand, girji:book, jiekŋa:ice, mearra:sea, "
    "-laš:=1+1, jiekŋamearra:polar sea",
    "fin": "kala:fish, kieli:tongue, käsi:hand, kirja:book, jää:ice, meri:sea, sää:weather, "
    "saa:gets, *kala:<b>x</b>, NA:007",
    "sms": "kue´ll:fish, ǩiõll:language, ǩiõtt:hand, jiõŋŋ:ice",
}


class Workbench:
    """Words are named as `"sme guolli"`."""

    def __init__(self, store):
        self.store = store

    def load(self, languages=tuple(WORDS)):
        for language in languages:
            rows = WORDS[language].replace(", ", "\n").replace(":", "\t")
            self.add(f"{language}.tsv", f"word\tgloss\n{rows}\n", language)
        return self

    def add(self, name, text, language=None):
        data = text.encode() if isinstance(text, str) else text
        import_files(self.store, [File(name, data)], language)

    def id(self, name):
        language, headword = name.split(" ", 1)
        return next(w.id for w in words.words(self.store, language) if w.headword == headword)

    def pair(self, a, b):
        return pair_of(self.id(a), self.id(b))

    def decide(self, a, b, verdict="cognate", author="Aili", **details):
        decision = Decision(self.id(a), self.id(b), verdict and Verdict(verdict), author, **details)
        decisions.record(self.store, [decision])
        return decision

    def verdict(self, a, b):
        standing = decisions.standing(self.store).get(self.pair(a, b))
        return standing and standing.name

    def sets(self):
        sets = (sorted(word.headword for word in etymon.reflexes) for etymon in etymons(self.store))
        return sorted(own for own in sets if len(own) > 1)
