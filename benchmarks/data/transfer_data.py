"""The language pairs of the transfer table: labelled pairs, and unlabelled words for XSYM."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from benchmarks.data.etymological_wordnet import related_pairs
from benchmarks.data.ipa import to_ipa
from core.cognates.baselines.examples import LabelledPairs, Pair, words_of
from core.cognates.baselines.search import spellings
from core.io.files import File
from core.lexicon.reading import read_dictionary
from core.progress import finish
from kinword import catalogue
from kinword.cognates.benchmark_sets import load_pair

_SOURCES = {
    "ES-PT": ("iecor", "spa", "por"),
    "DA-SV": ("iecor", "dan", "swe"),
    "FI-ET": ("uralex", "fin", "ekk"),
    "IZH-FI": ("uralex", "izh", "fin"),
    "IZH-KRL": ("uralex", "izh", "krl"),
    "SJD-SMS": ("uralex", "sjd", "sms"),
}
_DICTIONARIES = {
    "fin": "dict-fin-nob",
    "ekk": "dict-est-nob",
    "izh": "wiktionary-izh",
    "krl": "wiktionary-krl",
    "sjd": "dict-sjd-rus",
    "sms": "dict-sms-mul",
}
_SAME_SOUNDS = 85


@dataclass(frozen=True, eq=False)
class LanguagePair:
    """Languages are named with their pair, as in "FI-ET/fin": each pair has its own embeddings."""

    examples: LabelledPairs
    words: dict[str, list[str]]


def language_pairs() -> dict[str, LanguagePair]:
    plain = words_of(Pair(*pair) for pair in related_pairs())
    plain |= {code: _headwords(name) for code, name in _DICTIONARIES.items()}
    return {name: _language_pair(name, plain) for name in _SOURCES}


def _language_pair(name: str, plain: dict[str, list[str]]) -> LanguagePair:
    source, code_a, code_b = _SOURCES[name]
    lists, a, b = load_pair(source, code_a, code_b), f"{name}/{code_a}", f"{name}/{code_b}"
    first, second = spellings(lists.a), spellings(lists.b)
    if code_a == "sjd":
        first = _in_cyrillic(first, plain["sjd"])
    related = [Pair(a, first[i], b, second[j]) for i, j in lists.cognates if first[i]]
    examples = LabelledPairs.sampled(
        related, {a: [word for word in first if word], b: second}, share=0.1
    )
    return LanguagePair(examples, {a: plain[code_a], b: plain[code_b]})


def _in_cyrillic(transcriptions: Sequence[str], headwords: Sequence[str]) -> list[str]:
    """UraLex transcribes Kildin Sami. This finds the headword that sounds the same, or else ""."""
    sounds = [to_ipa(word) for word in headwords]
    matches = (
        process.extractOne(to_ipa(word), sounds, scorer=fuzz.ratio, score_cutoff=_SAME_SOUNDS)
        for word in transcriptions
    )
    return [headwords[match[2]] if match else "" for match in matches]


def _headwords(data_set: str) -> list[str]:
    files = [File.read(path) for path in finish(catalogue.download(data_set))]
    entries = read_dictionary(files, language=catalogue.data_set(data_set).languages[0]).entries
    return sorted({entry.headword for entry in entries if entry.headword.islower()})
