"""Labels as noun phrases: their head noun, and their form inside a sentence."""

import re
from collections import Counter
from functools import lru_cache, reduce

from core.tables.labels.english import content_words, is_english, respelt
from core.tables.labels.lexicon import WordClass, is_proper, word_class
from core.tables.labels.vocabulary import CACHED_LABELS

_NOUNS = (WordClass.NOUN, WordClass.PLURAL, WordClass.NAME, WordClass.GERUND, WordClass.VERB)
_JOINING = (WordClass.LINK, WordClass.CONJUNCTION)
_MODIFIERS = (WordClass.ADJECTIVE, WordClass.PARTICIPLE)
_LONGEST_ACRONYM = 5
_GENERAL_NOUNS = ("rate", "index", "number", "share", "figure")
_FEW_WORDS, _MOST_WORDS = 3, 20
_NARROWING = re.compile(r" (?:(?:of|for|in|at|among|aged) |\()")
_QUOTED = re.compile(r"“([^”]*)”")
_CODE = re.compile(r"[_|=\[\]]| :|^[^(]*\)|\b[A-Z]{6,}\b|\b[A-Z]+\d{3,}")
_STRAY = re.compile(r"[:;]| [-–] |\. [A-Z]|\(.*\(|^\W|\bn\.e\.c\b")
_CAPITALS = re.compile(r"(?<![\w'’])[A-ZÅÄÖØÆ][\w'’/-]*(?: [A-ZÅÄÖØÆ][\w'’/-]*)*")
_BRACKET = re.compile(r" ?\(([^()]*)\)")
_BREAK = re.compile(
    r", (?=ex[cl])|, (?![^(]*\b(?:and|or)\b|[^(]*\))| [-–] (?!\d)|: |(?<!cl)\. (?=[A-Z])"
)
"""Between two clauses of a label. The commas of a list are none."""
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:[a-z]*(?:ary|ber)|ch|il|e|y|ust)?"
_DAY = r"\d\d?(?:st|nd|rd|th)?\.?"
_NO_PART_OF_NAME = re.compile(
    rf",? (?:(?:on|at|as (?:of|at)|per) )?(?:{_DAY} {_MONTH}|{_MONTH} {_DAY})(?![\w-])"
    rf"| on (?:the )?(?:calculation|reference) date|,? as of {_MONTH}$| analy[sz]ed$"
    r"|\*+|[¹⁴-⁹]|^\d+[.)] | by (?:sex|age|gender)\b[^(]*",
    re.IGNORECASE,
)
_PUBLICATION = r"(?:data(?:set)?|statistics|estimates|figures|series|survey|summary|report)"
_ABOUT_PUBLICATION = re.compile(
    rf"^(?:the )?(?:{_PUBLICATION}|index) (?:of|on) |^all (?:groups|items) "
    rf"|(?<=\w)(?: {_PUBLICATION})+$",
    re.IGNORECASE,
)
_EMPTY_ASIDE = re.compile(
    rf"(?:\w+ )?{_PUBLICATION}|(?:bi.?)?(?:annual|yearly|monthly|quarterly)"
    rf"(?: averages?|-{_MONTH}| data)?|average per year"
    rf"|(?:from |since )?-?\d{{4}}[\d\W]*|\d|i\.e\..*"
    r"|(?-i:LFS|ILO|HICP|CPI|SA|(?:E?COICOP|ESA|SNA|NACE|I?SIC|SITC|ISCED|TOL|SNI)[\d .]*)",
    re.IGNORECASE,
)
"""It says how the figures are published, or by which survey or classification."""
_ABBREVIATION = re.compile(r" \(([A-Z]{2,6})s?\)")


@lru_cache(maxsize=CACHED_LABELS)
def core_of(phrase: str) -> str:
    """The words up to the head noun: "average earnings" of "average earnings in fishing"."""
    words = re.split(rf" [(“]|{_BREAK.pattern}", phrase)[0].split()
    classes = [*map(word_class, words), WordClass.LINK]
    for at in range(1, len(words)):
        before, own, after = classes[at - 1 : at + 2]
        is_gerund = own is WordClass.GERUND or (words[at].endswith("ing") and words[at + 1 :] != [])
        may_follow = own in _MODIFIERS or (is_gerund and before is WordClass.PLURAL)
        is_after_noun = may_follow and before in _NOUNS and not words[at - 1].endswith(",")
        is_complete = before is WordClass.PLURAL or after not in _NOUNS
        is_link = own is WordClass.LINK or (words[at][0].isdigit() and is_complete)
        if is_link or (is_after_noun and after not in (*_NOUNS, *_MODIFIERS)):
            return " ".join(words[:at]).rstrip(",")
    return " ".join(words)


def head_of(phrase: str) -> str:
    return core_of(phrase).rpartition(" ")[2]


def looks_plural(phrase: str) -> bool:
    return word_class(head_of(phrase)) in (WordClass.PLURAL, WordClass.VERB)


@lru_cache(maxsize=CACHED_LABELS)
def is_noun_phrase(text: str) -> bool:
    """Not so are "Smokes daily", "In employment", "Divorced" and "20,001 - 25,000"."""
    core, words = core_of(text.removeprefix("the ")).split(), text.split()
    if not core or _STRAY.search(text) or _CODE.search(text):
        return False
    is_clause = word_class(core[0]) in (WordClass.LINK, WordClass.VERB) and len(words) > 1
    is_cut = word_class(words[-1]) is WordClass.CONJUNCTION or words[-1] in ("of", "in", "by")
    is_clause |= any(word in ("a", "an", "the", "not", "no") for word in core)
    return has_head_noun(text) and not (is_clause or is_cut)


def has_head_noun(text: str) -> bool:
    """Before "of", any word is a noun: "excess of births"."""
    return word_class(head_of(text)) in _NOUNS or text.startswith(f"{core_of(text)} of ")


def is_subject(text: str) -> bool:
    """Whether it can rise or fall. A code cannot, nor can a place or an adjective."""
    core = core_of(text)
    has_word = re.search(r"[A-Za-z][a-z]{2}|^[A-Z]{2,4}$", core) is not None
    is_place = is_name(core) and not re.search(r"\b(?!and\b)[a-z]", core)
    is_adverbial = core.startswith(("in ", "on ", "at ", "with ", "of "))
    return has_word and has_head_noun(text) and not (is_place or is_adverbial)


def is_name(text: str) -> bool:
    """Whether it has a proper noun. An adjective such as "Irish" is none."""
    titled = (word for word in text.split() if not word.isupper())
    return any(is_proper(word) and word_class(word) is WordClass.NAME for word in titled)


def is_modifier(text: str) -> bool:
    """Whether it can stand before a noun: "gross", "usually resident"."""
    *adverbs, last = text.split() or [""]
    is_graded = len(adverbs) == 1 and adverbs[0].endswith("ly")
    return is_graded or (not adverbs and (word_class(last) in _MODIFIERS or last == "mean"))


def can_follow_noun(text: str) -> bool:
    """As "excluding ships" and "born abroad" can."""
    first, second, *_ = [*map(word_class, text.split()), None, None]
    is_verb = first in (WordClass.PARTICIPLE, WordClass.GERUND)
    is_phrase = second in (WordClass.LINK, WordClass.OTHER)
    return (first is WordClass.LINK and second is not None) or (is_verb and is_phrase)


def is_plain(subject: str) -> bool:
    """Short, English and free of codes. A category in quotation marks may have any form."""
    own = _QUOTED.sub("X", subject)
    is_readable = all(map(is_english, (own, *_QUOTED.findall(subject))))
    is_code = any(_CODE.search(name) and " " not in name for name in _QUOTED.findall(subject))
    is_raw = is_code or _CODE.search(own) or _STRAY.search(own)
    return is_readable and not is_raw and len(own.split()) <= _MOST_WORDS


def without_shouting(label: str) -> str:
    """Common words in capitals as a sentence has them. Short ones alone may be abbreviations."""

    def is_abbreviation(word: str) -> bool:
        is_pair = len(word.rstrip(",;")) == 2 and word_class(word) not in _JOINING
        return is_pair or is_proper(word)

    def calmed(capitals: re.Match[str]) -> str:
        words = capitals[0].title().split()
        long = [word for word in words if len(word) > _LONGEST_ACRONYM]
        if not long or any(map(is_proper, long)):
            return capitals[0]
        return " ".join(word.upper() if is_abbreviation(word) else word for word in words)

    return re.sub(r"\b[A-Z]{2,}(?:[,;]? [A-Z]{2,})*\b", calmed, label)


def is_title_case(label: str) -> bool:
    words = re.findall(r"[^\W\d]{4,}", label)
    return len(words) > 1 and all(word[0].isupper() for word in words)


@lru_cache(maxsize=CACHED_LABELS)
def mid_sentence(label: str, *, may_be_name: bool = True) -> str:
    """Common words lose their capitals, unless they stand beside a proper noun: "New Brunswick".

    If it `may_be_name`, several in a row among lower-case words keep them: "Post Office deposits".
    """

    def lowered(capitals: re.Match[str]) -> str:
        words = capitals[0].split()
        titled = [word for word in words if not word.isupper()]
        if is_name(capitals[0]) or (may_be_name and len(titled) > 1 and not is_title_case(label)):
            return capitals[0]
        return " ".join(word if is_proper(word) else _lower(word) for word in words)

    return _CAPITALS.sub(lowered, label)


@lru_cache(maxsize=CACHED_LABELS)
def _lower(word: str) -> str:
    return re.sub(r"[^-/]+", lambda part: part[0] if is_proper(part[0]) else part[0].lower(), word)


@lru_cache(maxsize=CACHED_LABELS)
def as_subject(label: str) -> str:
    """Without dates and asides, and with what follows a comma or dash put in its place."""
    text = _NO_PART_OF_NAME.sub("", without_initials(" ".join(label.split())))
    text = _BRACKET.sub(lambda aside: "" if _EMPTY_ASIDE.fullmatch(aside[1]) else aside[0], text)
    last = re.fullmatch(rf"([^()]+?){_BRACKET.pattern}", text)
    clauses = [*_BREAK.split(last[1]), last[2]] if last else _BREAK.split(text)
    first, *rest = (respelt(mid_sentence(c.strip(" ,.-–"), may_be_name=False)) for c in clauses)
    return reduce(qualified, rest, _ABOUT_PUBLICATION.sub("", first))


def without_initials(label: str) -> str:
    """An abbreviation that the words before it do not spell may narrow them: "inflation (CPIF)"."""

    def kept(short: re.Match[str]) -> str:
        initials = Counter(re.findall(r"\b\w", label[: short.start()].upper()))
        return "" if Counter(short[1]) <= initials or _EMPTY_ASIDE.fullmatch(short[1]) else short[0]

    return _ABBREVIATION.sub(kept, label)


def qualified(subject: str, words: str) -> str:
    """The noun phrase with words that narrow it down. What fits nowhere stays in brackets."""
    if _EMPTY_ASIDE.fullmatch(words) or content_words(words) <= content_words(subject):
        return subject
    if is_modifier(words) and " of " not in subject.replace("umber of ", ""):
        return re.sub(r"^(?:the )?(?:number of )?(?:total )?", lambda m: f"{m[0]}{words} ", subject)
    if can_follow_noun(words):
        return f"{subject} {words}"
    if is_noun_phrase(words) and looks_plural(words) and not re.search(r"\d", words):
        return f"{subject} {'at' if words.endswith(' prices') else 'for'} {words}"
    return f"{subject[:-1]}, {words})" if subject.endswith(")") else f"{subject} ({words})"


def shortened(subject: str) -> str:
    """What a long subject is called once it has been named: "the index", "average earnings".

    It stays whole where its first words alone would name another kind of measure.
    """
    core = core_of(subject)
    if len(subject.split()) <= _FEW_WORDS:
        return subject
    if core.startswith("the ") and head_of(core) in _GENERAL_NOUNS:
        return f"the {head_of(core)}"
    if re.search(r" (?:per|as) ", subject):
        return subject
    starts = [subject[: link.start()] for link in _NARROWING.finditer(subject)]
    short = [start for start in starts if len(start.split()) <= _FEW_WORDS]
    short = [start for start in short if word_class(start.split()[-1]) not in _JOINING]
    return short[-1] if short else core if core in starts else subject


def clauses_of(label: str) -> list[str]:
    """What stands between its commas, colons and dashes. A list is one clause."""
    return _BREAK.split(label)
