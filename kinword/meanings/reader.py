"""The encoder as the meaning space uses it, with the whole network's slow vectors kept by text."""

import hashlib
import uuid
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from core.io.files import written_aside
from core.meanings.lookup import Lookup
from core.meanings.senses import Vectors, unit
from core.progress import Progress, Steps, finish, within
from db.store import Store
from kinword.meanings.encoder import encoder_name, load_network, loaded_encoder

_READ_ON_DEMAND = 200
_TEXTS_A_FILE = 2_000
_FILES = "[!.]*.safetensors"


class StoreReader:
    """The kept vectors are only a cache: any of their files may be deleted at any time."""

    def __init__(self, store: Store) -> None:
        name = hashlib.sha256(encoder_name().encode()).hexdigest()[:16]
        self._folder = store.home / "cache" / "glosses" / name

    def tokens(self, texts: Sequence[str]) -> Vectors:
        return loaded_encoder().encode(texts)

    def network(self, texts: Sequence[str]) -> Vectors:
        if len(texts) <= _READ_ON_DEMAND:
            return unit(finish(load_network().encode(texts)))
        return self.kept(texts)

    def kept(self, texts: Sequence[str]) -> Vectors:
        """The whole network's vectors for the texts that it has read, and zeros for the rest."""
        vectors = np.zeros((len(texts), loaded_encoder().table.shape[1]), np.float32)
        for lookup in self._lookups:
            rows, found = lookup.find(texts)
            vectors[rows] = found
        return vectors

    def revision(self) -> int:
        """Grows as more texts are read."""
        return sum(1 for _ in self._folder.glob(_FILES))

    def unread(self, texts: Iterable[str]) -> list[str]:
        read = {text for lookup in self._lookups for text in lookup.names}
        return [text for text in dict.fromkeys(texts) if text not in read]

    def read(self, texts: Sequence[str]) -> Steps[None]:
        """Encode and keep the texts. An interruption loses only the last few seconds' work."""
        for start in range(0, len(texts), _TEXTS_A_FILE):
            block = texts[start : start + _TEXTS_A_FILE]
            stretch = start / len(texts), (start + len(block)) / len(texts)
            vectors = yield from within(*stretch, load_network().encode(block))
            lookup = Lookup(block, unit(vectors).astype(np.float16))
            self._lookups.append(lookup)
            with written_aside(self._folder / f"{uuid.uuid4().hex}.safetensors") as draft:
                save_file(lookup.packed("texts"), draft)
        yield Progress(1.0, "Reading with the encoder")

    @cached_property
    def _lookups(self) -> list[Lookup]:
        kept = []
        for path in self._folder.glob(_FILES):
            try:
                kept.append(Lookup.unpacked(load_file(path), "texts"))
            except (OSError, SafetensorError):
                path.unlink(missing_ok=True)
        return kept
