"""The root card: a row for each language, with its candidates aligned and their derivatives."""

from collections.abc import Callable, Sequence
from typing import Any

from core.cognates.scorer import PROBABLE
from core.etymology.multiple_alignment import align_proposal
from core.etymology.proposal.sets import Proposal, ProposedWord
from core.lexicon.entries import Word, gloss_text, origin_mark
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from kinword.etymology.alignments import unit_splitter
from kinword.etymology.root_answers import recent_roots
from kinword.etymology.root_cards import RootCard, deal_roots
from pages.widgets.cognates.alignment import sound_colour
from pages.widgets.review.hand import ROOT_CARD, Hand
from pages.widgets.shared.session import store

_LONGEST_GLOSS, _LONGEST_ASIDE = 160, 40
_NONE_YET = "Roots come here as the dictionaries are compared, two at a time."
_NONE_LEFT = "No roots are left. Review by pairs goes on to less likely words."


def root_card(languages: Sequence[str], reviewer: str, *, is_awaited: bool) -> None:
    hand = Hand(ROOT_CARD, reviewer)
    hand.receive()
    dealt = deal_roots(store(), reviewer, languages, skipped=hand.skipped)
    recent = [
        {
            "uid": root.uid,
            "words": [word.id for word in root.words],
            "headwords": [word.headword for word in root.words],
            "outcome": root.outcome,
        }
        for root in recent_roots(store(), reviewer)
    ]
    empty = _NONE_YET if is_awaited else _NONE_LEFT
    split = unit_splitter(store())
    cards = [_card(card, split) for card in dealt]
    hand.show(" ".join(languages), cards=cards, recent=recent, empty=empty)


def _card(card: RootCard, split: Callable[[Word], Sequence[str]]) -> dict[str, Any]:
    return _aligned(card.proposal, align_proposal(card.proposal, split)) | {
        "words": card.proposal.ids,
        "etymon": f"For etymon {card.etymon.number}" if card.etymon else "",
        "seen": {word: sorted(members) for word, members in card.seen.items()},
    }


def _aligned(proposal: Proposal, grid: dict[int, list[str]]) -> dict[str, Any]:
    rows = [
        {
            "is_confirmed": row.is_confirmed,
            "candidates": [
                _candidate(x, is_confirmed=row.is_confirmed) | {"segments": grid[x.word.id]}
                for x in row.candidates
            ],
        }
        for row in proposal.rows
    ]
    colours = {cell: sound_colour(cell) for cells in grid.values() for cell in cells if cell}
    return {"rows": rows, "colours": colours}


def _candidate(candidate: ProposedWord, *, is_confirmed: bool) -> dict[str, Any]:
    word = candidate.word
    about = language_name(word.language), NAMES.get(word.pos), origin_mark(word)
    return _word(word, _LONGEST_GLOSS) | {
        "about": " · ".join(filter(None, about)),
        "chance": "confirmed" if is_confirmed else f"{min(candidate.probability, 0.99):.0%}",
        "is_loan": not is_confirmed and (candidate.loan or 0) >= PROBABLE,
        "derivatives": [_word(derivative, _LONGEST_ASIDE) for derivative in candidate.derivatives],
    }


def _word(word: Word, longest_gloss: int) -> dict[str, Any]:
    gloss = gloss_text(word.glosses)
    return {
        "id": word.id,
        "headword": f"{word.headword} {word.homonym or ''}".strip(),
        "gloss": gloss[:longest_gloss] + "…" * (len(gloss) > longest_gloss),
    }
