"""What the categories of one breakdown are called inside a sentence, and the frames they take."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.tables.labels.english import content_words, is_english, is_list, respelt
from core.tables.labels.lexicon import WordClass, has_plural, word_class
from core.tables.labels.phrases import (
    as_subject,
    clauses_of,
    core_of,
    has_head_noun,
    head_of,
    is_name,
    is_noun_phrase,
    is_title_case,
    looks_plural,
    mid_sentence,
)
from core.tables.labels.vocabulary import capitalised
from core.tables.readers.sheet import HEADINGS

_SAMPLE = 200
_MOST_WORDS = 9
_TOTAL = re.compile(r"(?:,? (?:in )?total| \(total\))$", re.IGNORECASE)
_CODES = re.compile(
    r" \((?:[A-Z]?\d[\d.]*(?:(?:, ?| to |-)\d+)*|-?\d{4}-?|[A-Z]{2,6})\)$"
    r"|^\d+ ?,(?=[A-Z])"
    r"|^(?:(?:0\d|\d\d\.\d)[\d.]*[a-z]?|[A-Z]\d\d(?:[-.][A-Z]?\d+)?) (?=[^\W\d]{3})"
)
_ORDINAL = re.compile(r"^\d+(?:st|nd|rd|th) ")
_NEEDS_HEADING = re.compile(
    r"(?i:yes|no|none|other|unknown|not stated|low|high)|[^a-z]*|\d.*\d(?: \W+ \w+)?"
)


@dataclass(frozen=True, eq=False)
class Siblings:
    """The labels of a dimension. How most of them are written shows how to read each one."""

    labels: Sequence[str]
    heading: str
    topic: str
    """What the title says is measured."""
    name_things: bool
    """They are known to be goods or industries, whose names need no article."""

    def name(self, label: str) -> str:
        """A noun phrase that can follow a preposition, or else the label in quotation marks."""
        text = self._own_words(label)
        if self._is_name(text):
            return text
        words = mid_sentence(respelt(text))
        if _ORDINAL.match(words) and _is_short_phrase(_ORDINAL.sub("", words)):
            return f"the {words}"
        if self._are_english and _is_short_phrase(words):
            is_one = not (looks_plural(words) or words.startswith("other "))
            if is_one and head_of(words) == head_of(self.breakdown):
                return f"the {words.removeprefix('the ')}"
            if self._needs_no_article(words):
                return words
        is_said = content_words(text) & content_words(self.heading)
        if self.breakdown and _NEEDS_HEADING.fullmatch(text) and not is_said:
            text = f"{self.breakdown}: {text}"
        return f"“{capitalised(text)}”"

    @cached_property
    def breakdown(self) -> str:
        return breakdown_name(self.heading)

    @cached_property
    def lack_nouns(self) -> bool:
        """Whether all are English words, and none names a thing."""
        phrases = (as_subject(label).partition("(")[0] for label in self._sample)
        return all(
            re.search("[a-z]{3}", p) and is_english(p) and not has_head_noun(p) for p in phrases
        )

    def _own_words(self, label: str) -> str:
        """Without a code, or a first clause that is the title's or another category's label."""
        text = _TOTAL.sub("", _CODES.sub("", label)) or label
        first, *rest = clauses_of(text)
        if not rest or self._endings[rest[-1].casefold()] > 1:
            return text
        is_said = content_words(first) <= content_words(self.topic)
        is_parent = self.name_things and first in self._labels and not text.startswith(f"{first}, ")
        own = text.removeprefix(first).lstrip(" ,.:-–")
        if len(self._sample) > 1 and all(each.startswith(f"{first}: ") for each in self._sample):
            return own
        return own if (is_said or is_parent) and is_noun_phrase(mid_sentence(own)) else text

    def _is_name(self, text: str) -> bool:
        is_capitalised = is_title_case(text) or (text.istitle() and " " not in text)
        return self._are_names and is_capitalised

    def _needs_no_article(self, words: str) -> bool:
        """A single word is a kind of thing ("food"), unless most siblings need one ("house")."""
        is_kind = words.isalpha() and not self._use_singulars
        return self.name_things or is_kind or not _is_countable(words)

    @cached_property
    def _use_singulars(self) -> bool:
        phrases = (mid_sentence(label) for label in self._sample if " " in label)
        return 2 * sum(map(_is_countable, phrases)) >= len(self._sample)

    @cached_property
    def _sample(self) -> list[str]:
        return [label for label in self.labels[:_SAMPLE] if label]

    @cached_property
    def _are_english(self) -> bool:
        """A foreign word may happen to be English too."""
        return 2 * sum(map(is_english, self._sample)) >= len(self._sample)

    @cached_property
    def _are_names(self) -> bool:
        return self._are_english and 2 * sum(map(is_name, self._sample)) > len(self._sample)

    @cached_property
    def _labels(self) -> set[str]:
        return set(self.labels)

    @cached_property
    def _endings(self) -> Counter[str]:
        return Counter(clauses_of(label)[-1].casefold() for label in self.labels)


def with_part(subject: str, name: str) -> str:
    """A frame that is grammatical for any subject, and any category's name."""
    if is_quoted(name):
        return subject + in_categories([name])
    return f"{subject} for {standing_alone(name)}"


def standing_alone(name: str) -> str:
    """A category's name as a noun phrase: "those aged 20 to 24", "the category “Divorced”"."""
    if is_quoted(name):
        return f"the category {name}"
    return f"those {name}" if name.startswith(("aged ", "under ")) else name


def is_quoted(name: str) -> bool:
    return name.startswith("“")


def in_categories(names: Sequence[str]) -> str:
    *first, last = (name if is_quoted(name) else f"“{capitalised(name)}”" for name in names)
    listed = f"categories {', '.join(first)} and" if first else "category"
    return f" in the {listed} {last}"


def for_headline(subject: str) -> str:
    """Several categories, or a long one, are left to the first sentence. It is still no total."""
    return re.sub(r" in the categor(?:ies “.*|y “.{60,})”", " in one category", subject)


def breakdown_name(heading: str) -> str:
    """As it can follow "by": "type of offence". Nothing for a code, or a heading left blank."""
    name = as_subject(heading)
    is_word = re.fullmatch(r"[a-z /-]{3,}", name) and not name.startswith(("column", HEADINGS))
    return name if is_word and is_english(name) and _is_short_phrase(name) else ""


def _is_countable(words: str) -> bool:
    """Whether it is in the singular and has a plural, as "limited company" is and has."""
    is_singular = not (looks_plural(words) or is_list(core_of(words)))
    return is_singular and has_plural(head_of(words).rpartition("-")[2])


def _is_short_phrase(words: str) -> bool:
    is_short = len(words.split()) <= _MOST_WORDS and not re.search(r"[()]|^\d", words)
    ends_as_clause = word_class(words.rpartition(" ")[2]) in (WordClass.ADJECTIVE, WordClass.OTHER)
    is_phrase = is_noun_phrase(words) and not (ends_as_clause and words[-1].isalpha())
    return is_short and is_phrase and is_english(words) and not words.isupper()
