"""The Álgu word lists in a fresh store, put there and queried through Kinword's commands."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.data import algu
from benchmarks.fresh_store import fresh_home, kinword, write_table
from core.cognates.scorer import Rows, Vocabulary
from core.text.encoders import MEANING_ENCODER
from kinword.cognates.evidence import vocabulary
from kinword.console import get_encoder
from kinword.home import open_store
from kinword.meanings.building import refresh_space

Key = tuple[str, str]


@dataclass(frozen=True)
class AlguStore:
    """Pairs are given as rows of Álgu's lists, where a few look-alike spellings are two words."""

    home: Path

    def confirm(self, confirmed: algu.Pairs) -> None:
        rows = [
            (a, x, b, y, "cognate")
            for (a, b), pairs in confirmed.items()
            for x, y in spelt((a, b), pairs)
        ]
        kinword("labels", self.table(("lang_a", "word_a", "lang_b", "word_b", "verdict"), rows))

    def rank(self, key: Key, words: Iterable[str], *, top: int) -> list[tuple[str, str, float]]:
        listed = self.home / "words.txt"
        listed.write_text("\n".join(words), encoding="utf-8")
        rows = kinword("rank", *key, "--words", listed, "--top", top)
        return [(row["word_a"], row["word_b"], float(row["probability"])) for row in rows]

    def score(self, key: Key, pairs: Rows) -> np.ndarray:
        rows = kinword("score", *key, self.table(("word_a", "word_b"), spelt(key, pairs)))
        if len(rows) != len(pairs):
            raise ValueError(f"Only {len(rows)} of {len(pairs)} pairs were scored.")
        return np.array([float(row["probability"]) for row in rows])

    def vocabulary(self, language: str) -> Vocabulary:
        store = open_store()
        get_encoder(MEANING_ENCODER)
        refresh_space(store)
        return vocabulary(store, language)

    def rows(self, key: Key, pairs: Rows) -> Rows:
        """The same pairs as rows of `vocabulary`."""
        a, b = ({w.spelling: n for n, w in enumerate(self.vocabulary(code).words)} for code in key)
        return np.unique(np.array([(a[x], b[y]) for x, y in spelt(key, pairs)], np.int32), axis=0)

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
        return write_table(self.home / "table.tsv", header, rows)


@contextmanager
def algu_store(languages: Sequence[str] = algu.LANGUAGES, *, glosses: bool) -> Iterator[AlguStore]:
    with fresh_home() as home:
        for code in languages:
            rows = [
                (word.spelling, word.pos, *gloss)
                for word in algu.vocabularies(glosses=glosses)[code].words
                for gloss in [(g.text, g.language) for g in word.glosses] or [("", "")]
            ]
            path = write_table(home / f"{code}.tsv", ("word", "pos", "gloss", "gloss_lang"), rows)
            kinword("import", path, "--lang", code)
        yield AlguStore(home)


def spelt(key: Key, pairs: Rows) -> list[tuple[str, str]]:
    a, b = (algu.vocabularies()[code].words for code in key)
    return [(a[i].spelling, b[j].spelling) for i, j in pairs.tolist()]
