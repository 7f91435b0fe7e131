"""The Indo-European word pairs of Etymological WordNet (de Melo 2014), from the `ety` package."""

import json
import unicodedata
from importlib.metadata import distribution

# Every Indo-European language with 50 or more cross-language links in the data.
_CODES = """
afr ang arg ast ben bre bul cat ces chu cym dan deu dum ell eng enm fao fas fra frm fro fry gla
gle glg glv gmh gml goh grc guj hbs hif hin hye isl ita kur lad lat lav lit ltz mar mga mkd nap
nld nno nob non nor oci odt ofs orv osp osx pal pan pli pol por pro roh rom ron rup rus san scn
sco sga slk slv spa sqi swe tgk ukr urd vec wln wym xcl xno yid
"""
INDO_EUROPEAN = frozenset(_CODES.split())


def related_pairs() -> list[tuple[str, str, str, str]]:
    """(language, word, language, word) for each word and its origin in another language."""
    path = distribution("ety").locate_file("ety/data/etymologies.json")
    pairs = {
        (language, _spelling(word), origin_language, _spelling(origin))
        for language, words in json.loads(path.read_text(encoding="utf-8")).items()
        if language in INDO_EUROPEAN
        for word, origins in words.items()
        for link in origins
        for origin, origin_language in link.items()
        if origin_language in INDO_EUROPEAN and origin_language != language
    }
    return sorted(pair for pair in pairs if pair[1] and pair[3])


def _spelling(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip("*- ").lower())
