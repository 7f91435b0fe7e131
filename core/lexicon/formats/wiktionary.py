"""Word lists made from Wiktionary: `lemma|form|form`, a tab, then the senses as HTML."""

import html
import re
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import language_code

FORMAT = "Wiktionary list"

_ROW = re.compile(r"[^\t\n]*\t<i>[^<]*</i><br><ol>")
_NAME = re.compile(r"(.+)-(\w+)[ _]Wiktionary")
_POS = re.compile(r"<i>([^<]*)</i>")
_SENSE = re.compile(r"<li>([^<]*)")
_USAGE_LABEL = re.compile(r"^\([^()]*\) ")


def recognises(opening: str) -> bool:
    return _ROW.match(opening.lstrip()) is not None


def read(file: File, options: Options) -> Source:
    source = Source(file, FORMAT, options)
    named = _NAME.match(PurePosixPath(file.name).name)
    language = source.language(language_code(named[1]) if named else "")
    gloss_language = language_code(named[2]) if named else ""
    for number, line in enumerate(file.text().split("\n"), start=1):
        if not line.strip():
            continue
        forms, _, senses = line.partition("\t")
        texts = (_USAGE_LABEL.sub("", html.unescape(text)) for text in _SENSE.findall(senses))
        glosses = [g for n, t in enumerate(texts) for g in source.glosses(t, gloss_language, n)]
        place, pos = f"{file.name}, row {number}", label[1] if (label := _POS.match(senses)) else ""
        source.add(place, language, forms.partition("|")[0], pos=pos, glosses=glosses)
    return source
