"""A map of two languages' letters, placed by their XSYM embeddings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
import regex

from core.errors import KinwordError
from core.io.files import File
from core.progress import Progress, Steps
from core.text.spelling import unify
from db.lexicon import words
from db.store import Store

_RAREST_SHARE = 0.002
_MOST_WORDS = 500_000
_WORD = regex.compile(r"[\p{L}\p{M}'’´]+")


@dataclass(frozen=True, slots=True)
class Symbol:
    """`nearest` is the other language's letter with the highest cosine, which is `likeness`."""

    language: str
    letter: str
    x: float
    y: float
    nearest: str
    likeness: float


def symbol_map(store: Store, texts: Mapping[str, File | None]) -> Steps[list[Symbol]]:
    """For each of two languages, `texts` has a running text, or None to use its word list."""
    yield Progress(0, "Reading the words")
    import torch

    from core.cognates.baselines.xsym import train_symbols

    material = {code: _words(store, code, file) for code, file in texts.items()}
    torch.manual_seed(0)
    embeddings = yield from train_symbols(material)
    shown = [(code, letter) for code, own in material.items() for letter in _common_letters(own)]
    vectors = embeddings.vectors[[embeddings.alphabet.row(*symbol) for symbol in shown]].numpy()
    centred = vectors - vectors.mean(axis=0)
    places = centred @ np.linalg.svd(centred)[2][:2].T
    codes = np.array([code for code, _ in shown])
    cosines = np.where(codes[:, None] != codes, vectors @ vectors.T, -1)
    return [
        Symbol(code, letter, x, y, shown[row.argmax()][1], float(row.max()))
        for (code, letter), (x, y), row in zip(shown, places.tolist(), cosines, strict=True)
    ]


def _words(store: Store, language: str, text: File | None) -> list[str]:
    if text is None:
        return [word.spelling.lower() for word in words.unpredicted(store, language)]
    found = islice(_WORD.finditer(text.text()), _MOST_WORDS)
    if not (spellings := [unify(match[0], language).lower() for match in found]):
        raise KinwordError(f"{text.name} has no words. Upload a plain text in the language.")
    return spellings


def _common_letters(spellings: Sequence[str]) -> list[str]:
    counts = Counter("".join(spellings))
    rarest = _RAREST_SHARE * counts.total()
    return [letter for letter, n in counts.most_common() if n >= rarest and not letter.isspace()]
