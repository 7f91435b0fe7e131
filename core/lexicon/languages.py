"""Language codes and names. A code is ISO 639-3 where there is one, but any code works."""

import re
from functools import cache, lru_cache

from babel import Locale
from babel.core import get_global

from core.errors import KinwordError
from core.text.spelling import search_key

_LONGEST_CODE = 60

# The name that the field uses, then other names and codes. Babel knows the rest of the world.
_URALIC = {
    "sma": ("South Sami",),
    "sju": ("Ume Sami",),
    "sje": ("Pite Sami",),
    "smj": ("Lule Sami", "Lule"),
    "sme": ("North Sami",),
    "smn": ("Inari Sami", "Inari"),
    "sms": ("Skolt Sami", "Skolt"),
    "sia": ("Akkala Sami",),
    "sjd": ("Kildin Sami", "Kildin"),
    "sjt": ("Ter Sami",),
    "fit": ("Meänkieli",),
    "fkv": ("Kven",),
    "krl": ("Karelian",),
    "olo": ("Livvi", "Livvi-Karelian", "Olonets Karelian"),
    "lud": ("Ludian", "Ludic"),
    "vot": ("Votic", "Western Votic"),
    "liv": ("Livonian", "Courland Livonian"),
    "kpv": ("Komi-Zyrian",),
    "mhr": ("Meadow Mari",),
    "mrj": ("Hill Mari",),
    "yrk": ("Tundra Nenets",),
    "nio": ("Nganasan",),
    "xas": ("Kamas",),
    "mtm": ("Mator",),
}

_OFTEN_MET = "fin est vep izh vro myv mdf udm hun eng nob swe rus deu"
SUGGESTED = (*_URALIC, *_OFTEN_MET.split())
_USERS_LANGUAGES = ("fi", "sv", "nb", "et", "se", "smn", "ru", "de")
_FINNISH_HEADINGS = {"suomeksi": "fin", "englanniksi": "eng", "ruotsiksi": "swe", "norjaksi": "nob"}

# Of the codes that share a two-letter alias (`est`, `ekk`; `deu`, `ger`), the one that is stored.
_STORED = """
    aar abk afr aka amh ara arg asm ava ave aym aze bak bam bel ben bis bod bos bre bul cat ces
    cha che chu chv cor cos cre cym dan deu div dzo ell eng epo est eus ewe fao fas fij fin fra
    fry ful gla gle glg glv grn guj hat hau heb her hin hmo hrv hun hye ibo ido iii iku ile ina
    ind ipk isl ita jav jpn kal kan kas kat kau kaz khm kik kin kir kon kor kpv kua kur lao lat
    lav lim lin lit ltz lub lug mah mal mar mkd mlg mlt mon mri msa mya nau nav nbl nde ndo nep
    nld nno nob nor nya oci oji ori orm oss pan pli pol por pus que roh ron run rus sag san sin
    slk slv sme smo sna snd som sot spa sqi srd srp ssw sun swa swe tah tam tat tel tgk tha tir
    ton tsn tso tuk tur uig ukr urd uzb ven vie vol wln wol xho yid yor zha zho zul
"""


@lru_cache(maxsize=4096)
def language_code(text: str) -> str:
    """The stored code for a code or a name: `et`, `ekk`, `Estonian` and `viro` are `est`.

    Any other name, such as a dialect's, becomes a code of letters, digits and underscores.
    """
    slug = _slug(text)
    if not slug or len(slug) > _LONGEST_CODE:
        raise KinwordError(f'"{text[:80]}" is not a language code. Give one such as sme or fin.')
    if with_region := re.fullmatch(r"([a-z]{2,3})[-_][A-Z]{2}", text):
        return language_code(with_region[1])
    if len(slug) > 3:
        return _codes_by_name().get(slug) or _codes_by_local_name().get(slug, slug)
    return _codes_by_alias().get(slug, slug)


@lru_cache(maxsize=4096)
def tag_language(tag: str | None) -> str:
    """The code for the language of a tag such as `en-US`, or "" if the tag names none."""
    language = re.match(r"([a-z]{2,3})($|[-_])", (tag or "").strip().lower())
    if language is None:
        return ""
    # A private-use tag such as qaa-x-ume is all that tells its language from the others.
    return language_code(tag if language[1] == "qaa" else language[1])


@lru_cache(maxsize=4096)
def language_tag(code: str, *, shortest: bool = True) -> str:
    """The BCP 47 tag: `se` for `sme`, and a private-use one such as `qaa-x-karasjok` for a name.

    Without `shortest`, a code of three letters stays as it is.
    """
    if re.fullmatch("[a-z]{2,3}", code):
        alias = get_global("language_aliases").get(code, "")
        return alias if shortest and len(alias) == 2 else code
    subtags = re.findall("[a-z0-9]{1,8}", search_key(code).removeprefix("qaa_x_"))
    return "-".join(("qaa", "x", *subtags)) if subtags else "und"


@lru_cache(maxsize=4096)
def language_name(code: str) -> str:
    """The English name, or the code itself made readable."""
    if code in _URALIC:
        return _URALIC[code][0]
    alias = get_global("language_aliases").get(code, code)
    name = _babel_names().get(alias) or _babel_names().get(code)
    return name or (code.replace("_", " ").title() if len(code) > 3 else code)


def is_known(code: str) -> bool:
    """Whether this is the code of a language that Kinword has a name for."""
    return len(code) == 3 and language_name(code) != code


def has_other_script(code: str) -> bool:
    """Whether the language is known to be written in a script other than the Latin one."""
    likely = get_global("likely_subtags").get(get_global("language_aliases").get(code, code), "")
    return bool(likely) and "_Latn" not in likely


def _slug(text: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", search_key(text).replace("saami", "sami")))


@cache
def _babel_names() -> dict[str, str]:
    return {code: name for code, name in Locale("en").languages.items() if "_" not in code}


@cache
def _codes_by_alias() -> dict[str, str]:
    aliases = get_global("language_aliases")
    stored = {aliases.get(code, code): code for code in _STORED.split()}
    return stored | {alias: stored[short] for alias, short in aliases.items() if short in stored}


@cache
def _codes_by_name() -> dict[str, str]:
    world = {_slug(name): _codes_by_alias().get(c, c) for c, name in _babel_names().items()}
    return world | {_slug(name): code for code, names in _URALIC.items() for name in names}


@cache
def _codes_by_local_name() -> dict[str, str]:
    """The usual languages by their names in the users' own: `pohjoissaame`, `davvisámegiella`."""
    names = (pair for locale in _USERS_LANGUAGES for pair in Locale(locale).languages.items())
    codes = ((_codes_by_alias().get(alias, alias), name) for alias, name in names)
    usual = {_slug(name): code for code, name in codes if code in (*SUGGESTED, "nor")}
    return usual | _FINNISH_HEADINGS
