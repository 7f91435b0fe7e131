"""Asking for the encoding of text that is not Unicode, where the answer matters."""

from dataclasses import replace
from itertools import islice

from core.errors import KinwordError
from core.io.files import WESTERN, File
from core.io.workbooks import is_workbook

USUAL_ENCODINGS = {
    WESTERN: "Western European",
    "iso-8859-10": "Nordic and Sami",
    "iso-8859-4": "North European",
    "windows-1250": "Central European",
    "windows-1257": "Baltic",
    "windows-1251": "Cyrillic",
    "mac-roman": "Old Macintosh",
}
# Nordic, Estonian, German and Spanish letters, and Windows's punctuation, raise no doubt.
_BEYOND_DOUBT = bytes(range(128)) + "åäöæøõâüßáéíóúñÅÄÖÆØÕÂÜÁÉÍÓÚÑ\xa0€£°²³©§‘’“”–—…".encode(
    WESTERN
)
_SEPARATORS = bytes.maketrans(b',;|"', b"    ")


class UnknownEncodingError(KinwordError):
    """`samples` has the same words of the file as each usual encoding reads them."""

    def __init__(self, file: File) -> None:
        self.name = file.name
        words = dict.fromkeys(file.data.translate(_SEPARATORS).split())
        sample = b" ".join(word[:40] for word in islice(filter(_is_doubtful, words), 4))
        self.samples = {name: sample.decode(name, "replace") for name in USUAL_ENCODINGS}
        choices = "".join(f"\n  --encoding {name}: {text}" for name, text in self.samples.items())
        super().__init__(
            f"{file.name} is not UTF-8, and its letters depend on the encoding. "
            f"Save it as UTF-8, or give the one that reads right:{choices}"
        )


def encoding_named(name: str) -> str:
    """The encoding that the user typed, once it is known to be one."""
    try:
        "a".encode(name)
    except (LookupError, ValueError) as error:
        raise KinwordError(
            f'"{name[:40]}" is not an encoding. Give one such as {WESTERN} or iso-8859-10.'
        ) from error
    return name


def with_encoding(file: File, chosen: str) -> File:
    """The file in the chosen encoding. None is needed for letters such as á, ä and ö alone."""
    if chosen:
        return replace(file, encoding=encoding_named(chosen))
    if (
        is_workbook(file)
        or file.suffix == ".gz"
        or not _is_doubtful(file.data)
        or file.is_unicode()
    ):
        return file
    raise UnknownEncodingError(file)


def _is_doubtful(data: bytes) -> bool:
    return bool(data.translate(None, _BEYOND_DOUBT))
