"""Translating a sentence word by word, through a dictionary and a treebank's lemmas."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from core.lexicon.entries import Word
from core.meanings.senses import Term, term
from core.meanings.treebanks import Token, TokenisedSentence
from core.text.encoders import ENCODER_LANGUAGES
from core.text.spelling import MARK, unify

READABLE = ENCODER_LANGUAGES | {""}

_NOT = {"fin": "ei", "est": "ei", "rus": "не", "nob": "ikke", "swe": "inte", "deu": "nicht"}
# Judgements: no tuning is recorded.
_RENDERINGS = 3
_SHORTEST_STEM = 4
_STEM_SHARE = 0.6
_LONGEST_ENDING = 3
_NEIGHBOURS_SEEN = 200


@dataclass(frozen=True, slots=True)
class Glossed:
    """A token with the dictionary's headword for it and its translations, if it has any."""

    token: Token
    headword: str = ""
    translations: tuple[Term, ...] = ()

    @property
    def known(self) -> bool:
        return self.token.negative or bool(self.translations)

    def translation_in(self, languages: Sequence[str]) -> str:
        """The translation in the first of the languages to have one, or "". Punctuation stays."""
        if self.token.negative:
            return _NOT.get(languages[0], "not")
        if not any(map(str.isalpha, self.token.form)):
            return self.token.form
        preferred = (one for code in languages for one in self.translations if one.language == code)
        return next(preferred, self.translations[0]).text if self.translations else ""


class Glosser:
    """Looks tokens up in one language's dictionary.

    `pivots` are dictionaries, by language, for translating glosses that the encoder cannot read.
    """

    def __init__(
        self,
        words: Sequence[Word],
        treebank: Iterable[TokenisedSentence] = (),
        pivots: Mapping[str, Sequence[Word]] | None = None,
    ) -> None:
        self._language = words[0].language if words else ""
        through = {
            term(word.headword, language): _translations(word, {})
            for language, own in (pivots or {}).items()
            for word in own
        }
        self._entries: dict[str, list[tuple[Word, list[Term]]]] = defaultdict(list)
        languages: Counter[str] = Counter()
        for word in words:
            if translations := _translations(word, through):
                self._entries[word.spelling.lower()].append((word, translations))
                languages.update({one.language for one in translations})
        self._spellings = sorted(self._entries)
        tokens = (token for sentence in treebank for token in sentence.tokens if token.lemma)
        analyses = Counter(replace(token, form=self._key(token.form)) for token in tokens)
        self._commonest_analyses = {one.form: one for one, _ in reversed(analyses.most_common())}
        self.languages = [language for language, _ in languages.most_common(_RENDERINGS)]

    def gloss(self, token: Token) -> Glossed:
        if not token.lemma and (seen := self._commonest_analyses.get(self._key(token.form))):
            token = replace(seen, form=token.form)
        entries = self._found(token) if token.is_word else []
        entries = [entry for entry in entries if entry[0].pos == token.pos] or entries
        translations = tuple(one for _, own in entries for one in own)
        return Glossed(token, entries[0][0].headword if entries else "", translations)

    def renderings(self, words: Sequence[Glossed]) -> list[str]:
        """The sentence in each main language of the glosses, with the others filling its gaps."""
        orders = ([language, *self.languages] for language in self.languages)
        translated = ([word.translation_in(order) for word in words] for order in orders)
        return [" ".join(filter(None, texts)) for texts in translated]

    def _found(self, token: Token) -> list[tuple[Word, list[Term]]]:
        lemma = self._key(token.lemma or token.form)
        for key in (lemma, self._key(token.form), lemma.split("-")[0], lemma.rstrip(MARK)):
            if key in self._entries:
                return self._entries[key]
        return self._entries.get(self._with_same_stem(lemma), [])

    def _with_same_stem(self, key: str) -> str:
        """The shortest headword that begins most like the key: often its base form or root."""
        for length in range(min(len(key), 40), _SHORTEST_STEM - 1, -1):
            if length < _STEM_SHARE * len(key):
                break
            start = bisect_left(self._spellings, key[:length])
            nearby = self._spellings[start : start + _NEIGHBOURS_SEEN]
            best = min((s for s in nearby if s.startswith(key[:length])), key=len, default="")
            if best and len(best) - length <= _LONGEST_ENDING:
                return best
        return ""

    def _key(self, text: str) -> str:
        return unify(text.replace("#", ""), self._language).lower()


def _translations(word: Word, through: Mapping[Term, list[Term]]) -> list[Term]:
    """Only the first of the synonyms in a gloss, and only in languages that the encoder reads."""
    found = []
    for gloss in word.glosses:
        one = term(gloss.text, gloss.language)
        one = Term(re.split("[,;]", one.text)[0].strip(), one.language)
        found += [one] if one.language in READABLE else through.get(one, [])
    return [one for one in found if one.text]
