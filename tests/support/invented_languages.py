"""Two invented languages that differ by regular sound changes, for testing cognate models."""

import random

from core.cognates.scorer import Evidence, Label, Vocabulary
from core.cognates.verdicts import Verdict
from core.io.files import File
from core.lexicon.entries import Word
from core.review.decisions import Decision
from db.lexicon.words import words
from db.review.decisions import record
from kinword.lexicon.importing import import_files

CHANGES = str.maketrans("kta", "gdä")
LAWS = {"sme": {}, "smn": str.maketrans("su", "šo"), "sms": CHANGES}
CYRILLIC = str.maketrans("aeiouktpsmnlrv", "аеиоуктпсмнлрв")


def spellings(count):
    generator, found = random.Random(0), {}
    while len(found) < count:
        syllables = [
            generator.choices("ktslmnprv", range(18, 0, -2))[0]
            + generator.choices("aieou", (9, 6, 4, 2, 1))[0]
            for _ in range(generator.randint(2, 4))
        ]
        found["".join(syllables) + generator.choice(["", "", "", "n", "n", "s"])] = None
    return list(found)


def vocabulary(language, spelled, first_id=1):
    return Vocabulary(language, [Word(first_id + n, language, w, w) for n, w in enumerate(spelled)])


def evidence(count=120, *, confirmed=0, changes=CHANGES):
    """Row `n` of one language is cognate with row `n` of the other."""
    own = spellings(count)
    a = vocabulary("aaa", own)
    b = vocabulary("bbb", [word.translate(changes) for word in own], first_id=count + 1)
    return Evidence(
        a, b, [Label(a.words[n], b.words[n], Verdict.COGNATE) for n in range(confirmed)]
    )


def load_invented(store, *, confirmed):
    """The two languages in a store, under the codes sme and sms."""
    given = evidence()
    for code, own in (("sme", given.a), ("sms", given.b)):
        table = "\n".join(["word", *(word.spelling for word in own.words)])
        import_files(store, [File(f"{code}.tsv", table.encode())], code)
    a, b = ({w.spelling: w.id for w in words(store, code)} for code in ("sme", "sms"))
    pairs = zip(given.a.words[:confirmed], given.b.words, strict=False)
    record(
        store, [Decision(a[x.spelling], b[y.spelling], Verdict.COGNATE, "Aili") for x, y in pairs]
    )


def load_sister_languages(store):
    """Three dictionaries, in which each root has a gloss of its own. Returns roots by word id."""
    found = {}
    for code, law in LAWS.items():
        spelt = {root.translate(law): root for root in spellings(40)}
        table = "word\tgloss\n" + "".join(f"{word}\t{root}ing\n" for word, root in spelt.items())
        import_files(store, [File(f"{code}.tsv", table.encode())], code)
        found |= {word.id: spelt[word.spelling] for word in words(store, code)}
    return found
