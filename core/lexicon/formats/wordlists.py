"""What word lists share: variants in one cell, homonym numbers, transcriptions and set ids."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import replace

from core.lexicon.formats.source import ParsedFile, homonym_number, split_outside_brackets
from core.lexicon.languages import has_other_script

# Signs of the IPA and the Uralic Phonetic Alphabet that ordinary spellings do without.
_PHONETIC = re.compile(
    "[ɐɑɒɕɘɜɟɤɦɪɫɬɯɰɱɳɴɵɸɹɻɽɾʀʁʂʈʊʌʎʏʐʑʝʰʲʷˑː¹²³⁴⁵ᴀ-ᵿ\u0311\u031c-\u0322\u0325\u0329\u032c-\u0330"
    "\u0354\u0355\u0361]|(?<=[a-z])[βγδθϑχ]"
)
_LATIN = re.compile("[a-z]")
_TRANSCRIBED_SHARE = 0.05  # Of a language's forms. By judgement, not tuned.
_MOST_VARIANTS = 10
_BETWEEN_FORMS = r"\s*~\s*|[,;] +| +/ +"
_NUMBERED = re.compile(r"(.*?[^\s\d_])(?: ?([¹²³⁴-⁹₁-₉])| ?\(([1-9])\)|[ _]?([1-9])| (I{1,3}|IV))")
# 0 is LingPy's mark for no set. R, pandas and databases write the others for an empty cell.
_NO_SET = frozenset({"0", "?", "-", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"})


def variants(cell: str) -> list[str]:
    """The forms in a cell such as `čokke ~ čukka`."""
    return cell.split(" ~ ", _MOST_VARIANTS - 1)


def typed_variants(cell: str) -> list[str]:
    """Also `pea, pää` and `koira / hurtta`, but not a phrase with a comma, nor `kala, -n`."""
    forms = split_outside_brackets(cell, _BETWEEN_FORMS)
    are_words = all(
        form and " " not in form.partition(" (")[0] and form.startswith("-") == cell.startswith("-")
        for form in forms
    )
    return forms if are_words and len(forms) <= _MOST_VARIANTS else variants(cell)


def set_id(cell: str) -> str:
    """A column of numbers with gaps is often saved with decimals: `4.0`."""
    cell = cell.removesuffix(".0")
    return "" if cell.casefold() in _NO_SET else cell


def split_off_homonym_numbers(source: ParsedFile) -> None:
    """`kuusi¹` beside `kuusi²` is a homonym number. A lone `m²`, or a tone in IPA, is not."""
    numbered = {
        n: (match[1], homonym_number(match[match.lastindex or 0]))
        for n, entry in enumerate(source.entries)
        if not (entry.headword.isalpha() or entry.homonym or entry.transcribed)
        and (match := _NUMBERED.fullmatch(entry.headword))
    }
    series = defaultdict(set)
    for word, number in numbered.values():
        series[word].add(number)
    for n, (word, number) in numbered.items():
        if {1, 2} <= series[word]:
            source.entries[n] = replace(source.entries[n], headword=word, homonym=number or 0)


def mark_transcriptions(source: ParsedFile) -> None:
    """Mark the languages whose letters look like a transcription. Word lists do not declare it."""
    if source.options.transcribed is not None:
        return
    forms = defaultdict(list)
    for entry in source.entries:
        forms[entry.language].append(unicodedata.normalize("NFD", entry.headword))
    transcribed = {code for code, listed in forms.items() if _looks_transcribed(code, listed)}
    transcribed.update(source.options.transcribed_languages)
    source.entries = [
        replace(entry, transcribed=True) if entry.language in transcribed else entry
        for entry in source.entries
    ]


def _looks_transcribed(language: str, forms: list[str]) -> bool:
    def share(pattern: re.Pattern[str]) -> float:
        return sum(pattern.search(form) is not None for form in forms) / len(forms)

    romanised = has_other_script(language) and share(_LATIN) > 0.5
    return romanised or share(_PHONETIC) >= _TRANSCRIBED_SHARE


def separate_local_sets(source: ParsedFile) -> None:
    """Prefix each cognate set's id with its concept, if the list restarts its ids by concept."""
    judged = {(e.language, e.cognate_set, e.concept) for e in source.entries if e.cognate_set}
    uses = Counter((language, cognate_set) for language, cognate_set, _ in judged)
    if 2 * sum(n for n in uses.values() if n > 1) > len(judged):
        source.entries = [
            replace(e, cognate_set=f"{e.concept} {e.cognate_set}") if e.cognate_set else e
            for e in source.entries
        ]
