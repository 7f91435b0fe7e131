"""What a new edition would take away. It is imported only once the user has agreed to that."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from core.errors import KinwordError
from core.lexicon.editions import Edition
from core.lexicon.entries import Word
from core.lexicon.holdings import Record
from db.lexicon import words
from db.store import Store
from kinword.lexicon.editing import standings_of
from kinword.lexicon.summaries import counted, word_line

# "Many" is a tenth of the words, within these bounds. By judgement.
_FEW, _MANY = 10, 500
_MOST_NAMED = 10
_MOST_CANDIDATES = 6
_MOST_EDITS = 2


class LossError(KinwordError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"{reason} Nothing was imported. To import it all the same, add --allow-loss. To keep "
            "both, add --separate. On the Dictionaries page you can say which word each has become."
        )
        self.reason = reason


@dataclass(frozen=True, slots=True)
class EditionLoss:
    """`decided` are the words with decisions that no dictionary would have any longer."""

    edition: Edition
    decided: list[Word]

    @property
    def headline(self) -> str:
        edition = self.edition
        text = (
            f"This edition of {edition.dictionary.name} takes away {len(edition.gone):,} of its "
            f"{counted(edition.words_before, 'word', 'words')}"
        )
        return f"{text}, {len(self.decided):,} with decisions." if self.decided else f"{text}."

    def __str__(self) -> str:
        named = "; ".join(map(word_line, self.decided[:_MOST_NAMED]))
        more = "; and others" * (len(self.decided) > _MOST_NAMED)
        return f"{self.headline[:-1]}: {named}{more}." if named else self.headline


def losses(store: Store, editions: Sequence[Edition]) -> list[EditionLoss]:
    """Those of the editions that take away decided words, or many words."""
    standings = standings_of(store) if any(edition.lost for edition in editions) else {}
    decided = {word for pair in standings for word in pair}
    found = (EditionLoss(e, [word for word in e.lost if word.id in decided]) for e in editions)
    return [loss for loss in found if loss.decided or _is_many(loss.edition)]


def possible_successors(edition: Edition, word: Word) -> list[Record]:
    """The edition's new and changed words that are spelt or glossed like one that goes."""
    glosses = {gloss.text for gloss in word.glosses}
    found = []
    for record in (*edition.added, *(new for _, new in edition.changed)):
        edits = OSA.distance(word.headword, record.entry.headword, score_cutoff=_MOST_EDITS)
        is_synonym = any(gloss.text in glosses for gloss in record.entry.glosses)
        if record.entry.language == word.language and (is_synonym or edits <= _MOST_EDITS):
            found.append((edits > 0, not is_synonym, edits, record))
    return [match[-1] for match in sorted(found, key=lambda match: match[:-1])[:_MOST_CANDIDATES]]


def partners(store: Store, word: Word) -> list[Word]:
    """The words that it has been decided with, which show the meaning that the reviewer had."""
    pairs = (pair for pair in standings_of(store, word.language) if word.id in pair)
    return list(words.words_by_id(store, {id_ for p in pairs for id_ in p} - {word.id}).values())


def _is_many(edition: Edition) -> bool:
    return len(edition.gone) >= min(max(edition.words_before / 10, _FEW), _MANY)
