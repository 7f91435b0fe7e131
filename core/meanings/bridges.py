"""Translation pairs between gloss languages, from the bridge dictionaries that join them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from core.lexicon.entries import Word
from core.meanings.senses import Term, term
from core.text.encoders import ENCODER_LANGUAGES
from core.text.vectors import Rows

_SYNONYMS_PAIRED = 3  # A judgement.


@dataclass(frozen=True, eq=False)
class GlossVocabulary:
    """Every term, the commonest first, and translation pairs as rows of shape (pairs, 2)."""

    terms: list[Term]
    pairs: Rows

    def unbridged(self) -> bool:
        """Whether a tenth of the terms or more are in a language that is under a fifth paired."""
        sizes = Counter(term.language for term in self.terms)
        reached = Counter(self.terms[row].language for row in np.unique(self.pairs))
        large = [language for language, size in sizes.items() if size >= len(self.terms) / 10]
        return len(large) > 1 and any(reached[one] < sizes[one] / 5 for one in large)


def gloss_vocabulary(words: Sequence[Word]) -> GlossVocabulary:
    """Headwords are terms too, if the encoder reads their language or a gloss uses them.

    Synonyms within one language make no pairs: learning them pulls the languages apart.
    """
    uses = Counter(term(gloss.text, gloss.language) for word in words for gloss in word.glosses)
    pairs: dict[tuple[Term, Term], None] = {}
    for word in words:
        pairs.update(dict.fromkeys(_glosses_side_by_side(word)))
        headword = term(word.headword, word.language)
        if not word.transcribed and (word.language in ENCODER_LANGUAGES or headword in uses):
            uses[headword] += 1
            glosses = (term(gloss.text, gloss.language) for gloss in word.glosses)
            pairs.update(((headword, g), None) for g in glosses if g.language != word.language)
    rows = {one: row for row, (one, _) in enumerate(uses.most_common())}
    joined = [(rows[a], rows[b]) for a, b in pairs]
    return GlossVocabulary(list(rows), np.array(joined, np.int64).reshape(-1, 2))


def _glosses_side_by_side(word: Word) -> Iterator[tuple[Term, Term]]:
    """Glosses in two languages pair if they share a sense, or if each language has only one."""
    by_language: dict[str, dict[int, list[str]]] = {}
    for gloss in word.glosses:
        by_language.setdefault(gloss.language, {}).setdefault(gloss.sense, []).append(gloss.text)
    by_language.pop("", None)
    for (a, senses_a), (b, senses_b) in combinations(sorted(by_language.items()), 2):
        for sense_a, sense_b in product(senses_a, senses_b):
            if sense_a == sense_b or len(senses_a) == len(senses_b) == 1:
                texts = senses_a[sense_a][:_SYNONYMS_PAIRED], senses_b[sense_b][:_SYNONYMS_PAIRED]
                yield from ((term(x, a), term(y, b)) for x, y in product(*texts))
