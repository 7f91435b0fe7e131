"""Word lists made from Wiktionary: `lemma|form|form`, a tab, then the senses as HTML."""

import html
import re
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.formats.source import Options, ParsedFile, Sense
from core.lexicon.languages import language_code

FORMAT = "Wiktionary list"

_ROW = re.compile(r"[^\t\n]*\t<i>[^<]*</i><br><ol>")
_NAME = re.compile(r"(.+)-(\w+)[ _]Wiktionary")
_POS = re.compile(r"<i>([^<]*)</i><br><ol>")
_SENSE = re.compile(r"<li>([^<]*)")
_USAGE_LABEL = re.compile(r"^\([^()]*\) ")


def recognises(opening: str) -> bool:
    return _ROW.match(opening.lstrip()) is not None


def read(file: File, options: Options) -> ParsedFile:
    source = ParsedFile(file, FORMAT, options)
    named = _NAME.match(PurePosixPath(file.name).name)
    language = source.language(language_code(named[1]) if named else "")
    gloss_language = language_code(named[2]) if named else ""
    for number, line in enumerate(file.lines(), start=1):
        if not line.strip():
            continue
        forms, _, article = line.partition("\t")
        untitled, *titled = _POS.split(article)
        lists = zip(["", *titled[::2]], [untitled, *titled[1::2]], strict=True)
        texts = ((pos, html.unescape(t)) for pos, items in lists for t in _SENSE.findall(items))
        senses = [
            Sense(pos, source.glosses(_USAGE_LABEL.sub("", text), gloss_language, n))
            for n, (pos, text) in enumerate(texts)
        ]
        lemma, *inflected = forms.split("|")
        source.unread["inflected forms"] += len(inflected)
        source.add_senses(f"{file.name}, row {number}", language, [lemma], senses)
    return source
