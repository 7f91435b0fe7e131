"""What comparative word lists share: variants in one cell, and forms in phonetic transcription."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

from core.lexicon.formats.source import Source

# Signs of the IPA and the Uralic Phonetic Alphabet that ordinary spellings do without.
_PHONETIC = re.compile(
    "[ɐɑɒɕɘɜɟɤɦɪɫɬɯɰɱɳɴɵɸɹɻɽɾʀʁʂʈʊʌʎʏʐʑʝʰʲʷˑː¹²³⁴⁵ᴀ-ᵿ\u0311\u031c-\u0322\u0325\u0329\u032c-\u0330"
    "\u0354\u0355\u0361]|(?<=[a-z])[βγδθϑχ]"
)
_TRANSCRIBED_SHARE = 0.05


def variants(cell: str) -> list[str]:
    """The forms in a cell such as `čokke ~ čukka`."""
    return re.split(r"\s+~\s+", cell)


def mark_transcriptions(source: Source) -> None:
    """Word lists do not say which languages are transcribed, so their letters have to."""
    if source.options.transcribed is not None:
        return
    total = Counter(entry.language for entry in source.entries)
    phonetic = Counter(
        entry.language
        for entry in source.entries
        if _PHONETIC.search(unicodedata.normalize("NFD", entry.headword))
    )
    transcribed = {code for code, n in phonetic.items() if n >= _TRANSCRIBED_SHARE * total[code]}
    source.entries = [
        replace(entry, transcribed=True) if entry.language in transcribed else entry
        for entry in source.entries
    ]


def separate_local_sets(source: Source) -> None:
    """Some lists number the sets anew for each concept, so that a language repeats its numbers."""
    judged = {(e.language, e.cognate_set, e.concept) for e in source.entries if e.cognate_set}
    uses = Counter((language, cognate_set) for language, cognate_set, _ in judged)
    if 2 * sum(n for n in uses.values() if n > 1) > len(judged):
        source.entries = [
            replace(e, cognate_set=f"{e.concept} {e.cognate_set}") if e.cognate_set else e
            for e in source.entries
        ]
