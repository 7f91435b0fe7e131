"""A rough, model-written map from Latin and Cyrillic spelling to IPA."""

import re
import unicodedata

_LETTER_TO_SOUND = """
tj:ʧ dtj:ʤ sj:ʃ nj:ɲ lj:ʎ dj:ɟ ng:ŋ ch:ʧ sh:ʃ č:ʧ ǯ:ʤ ʒ:ʣ c:ʦ š:ʃ ž:ʒ đ:ð ŧ:θ ǩ:c ǧ:ɟ ǥ:ɣ ń:ɲ
ñ:ɲ ś:ɕ ź:ʑ ć:ʨ ř:r ł:w ç:s þ:θ ß:s q:k x:ks á:a â:ɐ ä:æ å:ɔ ö:ø õ:ɤ ü:y ï:ɨ а:a б:b в:v г:g д:d
е:e ё:o ж:ʒ з:z и:i й:j к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:x ц:ʦ ч:ʧ ш:ʃ щ:ʃ ы:ɨ э:e
ю:u я:a ӓ:a ӭ:e ӆ:l ӎ:m ӊ:n ӈ:ŋ ҏ:r ҋ:j һ:h ј:j і:i ь: ъ: ҍ:
"""
_SOUNDS = dict(item.split(":") for item in _LETTER_TO_SOUND.split())
_LETTERS = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))


def to_ipa(spelling: str) -> str:
    """Doubled letters become one sound, and marks that the map does not know are dropped."""
    sounds = _LETTERS.sub(lambda match: _SOUNDS[match[0]], spelling)
    letters = [c for c in unicodedata.normalize("NFD", sounds) if unicodedata.category(c) == "Ll"]
    return re.sub(r"(.)\1+", r"\1", "".join(letters))
