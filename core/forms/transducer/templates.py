"""Each task's feature templates, over `features.STATE_FIELDS`, with their learning rates.

The rates were chosen on development data, and are the same for all languages.
"""

from itertools import combinations

from core.forms.examples import ParadigmCell
from core.forms.letters import VOWEL, kind_of
from core.forms.tags import inflection_of, tags_key, with_parts
from core.forms.transducer.features import Condition, compile_templates

# fmt: off
_LETTERS_AROUND = dict.fromkeys([
    "chunk_size", "kind next_kinds back_kind chunk_size", "this chunk", "this next_kinds chunk",
    "this next1 chunk", "this back1 chunk", "this next1 back1 chunk", "kind next1 next2 chunk",
    "this next1 next2 chunk", "this back1 back2 chunk", "this next1 vowels_ahead chunk",
    "this next1 next2 next3 chunk", "this back1 back2 back3 chunk",
    "this next1 back1 back2 chunk", "this next1 next2 back1 chunk",
], 1.0)

_SOUND_CHANGES = _LETTERS_AROUND | dict.fromkeys([
    "this next_vowel vowels_behind chunk", "this next_vowel next_kinds vowels_ahead chunk",
    "this back_vowel vowels_behind chunk", "this back_vowel next_kinds vowels_ahead chunk",
    "this next1 next_vowel vowels_ahead chunk", "this back1 back_vowel vowels_behind chunk",
    "this vowels_behind vowels_ahead chunk", "this ahead behind chunk",
    "this end1 end2 syllables chunk", "this end1 end2 end3 vowels_ahead vowels_behind chunk",
    "this first_vowel last_vowel syllables chunk",
    "kind next_kinds back_kind vowels_ahead vowels_behind chunk_size",
    "kind next1 next2 vowels_behind chunk_size", "kind back1 back2 vowels_ahead chunk_size",
    "this back1 last_chunk chunk", "this out1 chunk_size", "this out_vowel vowels_behind chunk",
    "this last_edit chunk", "kind last_edit chunk_size", "out1 out2 kind chunk_size",
    "out1 out2 out3", "zone out1 out2",
], 1.0)

_STEMS = {
    "chunk_size": 3, "zone chunk_size": 0.5, "this chunk": 1, "this next1 chunk": 0.3,
    "this back1 chunk": 0.3, "this next1 back1 chunk": 0.3, "this next1 next2 chunk": 0.5,
    "this back1 back2 chunk": 0.5, "kind next_kinds back_kind chunk_size": 4,
    "this vowels_ahead chunk": 1, "ahead kind chunk_size": 0.7, "behind kind chunk_size": 0.7,
    "zone out1": 0.3, "zone out1 out2": 0.3, "out1 out2 out3": 0.3, "zone out_kind chunk_size": 3,
    "zone out_vowel out_kind": 0.7, "this opening chunk": 0.3, "zone chunk end1 end2": 0.7,
    "zone first_vowel out1": 0.4, "kind chunk_size last_edit": 3,
}
_EACH_TAG = {
    "zone chunk_size": 1.5, "zone chunk": 0.3, "zone out1": 2, "zone out1 out2": 1,
    "this chunk vowels_ahead vowels_behind": 1, "zone chunk end1 end2": 0.8,
    "kind ahead behind chunk_size": 2, "this next1 chunk": 1,
}
_ALL_TAGS = {
    "zone chunk": 2, "zone out1": 4, "zone out1 out2": 1, "this chunk": 1, "zone chunk end1": 4,
    "zone chunk end1 end2": 2, "zone chunk end_kinds": 3, "this next1 chunk": 5,
    "kind chunk_size vowels_ahead vowels_behind": 1,
}
# fmt: on
_LEMMA = {"slot chunk": 1.0, "out1 out2": 1.0, "out1 out2 out3": 1.0}
_TAG_PAIR = {"zone chunk": 0.3, "zone out1": 1, "zone out1 out2": 0.8}
_LEMMA_AND_TAG = {"slot chunk": 2.0, "out1 out2": 1.0}
_HARMONY = {"zone out1": 2.0}
_RELATED_ENDING = {"zone chunk": 1.0, "zone out1": 1.0, "this ahead chunk": 1.0}

MARKING = compile_templates(_LETTERS_AROUND)
PROJECTION = compile_templates(_SOUND_CHANGES)
INFLECTION = compile_templates(
    _STEMS, _EACH_TAG, _ALL_TAGS, _LEMMA, _TAG_PAIR, _LEMMA_AND_TAG, _HARMONY, _RELATED_ENDING
)
ADAPTING = compile_templates(
    {template: max(rate, 1.5) for template, rate in _STEMS.items()},
    *({template: rate / 4 for template, rate in g.items()} for g in (_EACH_TAG, _ALL_TAGS, _LEMMA)),
)
"""For turning a related language's form into this one's, where letters matter more than tags."""


def adapting_conditions(cell: ParadigmCell) -> list[Condition]:
    each_tag = [(1, tag) for tag in sorted(with_parts(cell.tags))]
    all_tags = [(2, tags_key(cell.tags)), (2, f"any {tags_key(inflection_of(cell.tags))}")]
    return [(0, ""), *each_tag, *all_tags, (3, cell.lemma)]


def inflection_conditions(cell: ParadigmCell, related_ending: str | None = None) -> list[Condition]:
    tags = sorted(cell.tags)
    endings = [] if related_ending is None else [related_ending, f"last {related_ending[-1:]}"]
    return [
        *adapting_conditions(cell),
        *((4, f"{a};{b}") for a, b in combinations(tags, 2)),
        *((5, f"{cell.lemma};{tag}") for tag in tags),
        *((6, letter) for letter in sorted(set(cell.lemma)) if kind_of(letter) == VOWEL),
        *((7, ending) for ending in endings),
    ]
