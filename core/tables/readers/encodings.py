"""Which encoding a table's text is in, if it is not Unicode."""

import codecs
import re
from dataclasses import replace

from core.io.encodings import encoding_named
from core.io.files import WESTERN, File
from core.tables.choices import Question
from core.tables.readers.px import code_page

_USUAL = (WESTERN, "windows-1250", "windows-1257", "windows-1251", "iso-8859-10")
# The letters of Nordic, German and Spanish names raise no doubt.
_DOUBTFUL = re.compile(r"(?i)[^\W\da-z_åäöæøüßáéíóúñ¹²³ºªµ]")


def with_encoding(file: File, chosen: str) -> File:
    """The user's choice or the file's own word. Raises `Question` if it may not be Western."""
    if file.suffix == ".xls" and file.data[1:2] == b"\0":  # The IMF's text lacks its UTF-16 mark.
        return replace(file, data=codecs.BOM_UTF16_LE + file.data)
    if name := chosen or code_page(file):
        return replace(file, encoding=encoding_named(name))
    if file.data.isascii():
        return file
    text = file.text()
    is_unicode = text == replace(file, encoding="windows-1251").text()
    if is_unicode or not (letter := _DOUBTFUL.search(text)):
        return file
    sample = slice(max(0, letter.start() - 12), letter.end() + 12)
    raise Question(
        f"{file.name} is not UTF-8, and its letters depend on the encoding. Which is it?",
        choice="encoding",
        answers={
            name: " ".join(file.data[sample].decode(name, "replace").split()) for name in _USUAL
        },
    )
