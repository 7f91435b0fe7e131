"""Two invented sister languages, with regular sound changes and regular inflection."""

import random
from itertools import product

from core.cognates.verdicts import Verdict
from core.forms.examples import Example
from core.forms.tags import parse_tags
from core.io.files import File
from core.review.decisions import Decision
from db.lexicon import words
from db.review import decisions
from kinword.lexicon.importing import import_files

STEMS = ["".join(letters) for letters in product("klmnrsv", "aou", ["kk", "l", "m", "pp"], "ao")]
random.Random(0).shuffle(STEMS)

_CASES = {"NOM": "", "GEN": "n", "IN+ESS": "ssa", "TRANS": "ksi"}
TAGS = [f"N;{case};{number}" for case in _CASES for number in ("SG", "PL")]


def inflected(lemma, tags):
    """Double stops weaken before an ending, and the plural is -lo-."""
    _, case, number = tags.split(";")
    ending = ("lo" if number == "PL" else "") + _CASES[case]
    return (lemma.replace("kk", "k").replace("pp", "p") if ending else lemma) + ending


def rows(count=64, tags=TAGS):
    """Two forms of each lemma."""
    cells = [(STEMS[n // 2], tags[n * 3 % len(tags)]) for n in range(count)]
    return [(lemma, inflected(lemma, own), own) for lemma, own in cells]


def examples(lines):
    return [Example(lemma, form, parse_tags(tags)) for lemma, form, tags in lines]


def tsv(lines):
    return "".join("\t".join(line) + "\n" for line in lines)


def cognate(word):
    """The sister language has lost its last vowel, and turned u into õ and s into š."""
    return word[:-1].replace("u", "õ").replace("s", "š")


def load_sisters(store, confirmed=40):
    """sme has all of STEMS, and sms the cognates of the first 60. Some pairs are confirmed."""
    lists = {"sme": STEMS, "sms": dict.fromkeys(map(cognate, STEMS[:60]))}
    for code, spellings in lists.items():
        table = tsv([("word", "gloss"), *((word, f"meaning of {word}") for word in spellings)])
        import_files(store, [File(f"{code}.tsv", table.encode())], code)
    ids = {(code, w.spelling): w.id for code in lists for w in words.words(store, code)}
    pairs = [(ids["sme", word], ids["sms", cognate(word)]) for word in STEMS[:confirmed]]
    decisions.record(store, [Decision(a, b, Verdict.COGNATE, "tester") for a, b in pairs])


_LISTED = {cognate(word) for word in STEMS[:60]}
_PAIRED = {cognate(word) for word in STEMS[:40]}
UNCONFIRMED = next(w for w in STEMS[40:60] if cognate(w) not in _PAIRED)
MISSING = next(w for w in STEMS[60:] if cognate(w) not in _LISTED and "u" in w)
