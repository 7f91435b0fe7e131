"""Adding and reading the treebanks and vector files that users bring."""

import gzip
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path, PurePath
from typing import BinaryIO, cast

import safetensors.numpy

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.languages import language_code
from core.meanings.treebanks import TokenisedSentence, read_treebank
from core.meanings.word2vec import read_vectors
from core.progress import Progress, Steps
from core.text.vectors import NamedVectors
from db import meanings
from db.cache import cached
from db.meanings import Resource, ResourceKind
from db.store import Store
from kinword.catalogue import DataSet

# For pages, which never import db.
added = meanings.resources


def add_treebank(store: Store, language: str, file: File) -> Resource:
    text = file.text()
    size, data = len(read_treebank(file.name, text)), zlib.compress(text.encode())
    name, code = PurePath(file.name).name, language_code(language)
    return meanings.add_resource(store, ResourceKind.TREEBANK, code, name, size=size, data=data)


def install_treebank(store: Store, data_set: DataSet, paths: Sequence[Path]) -> Steps[str]:
    """For `kinword fetch`."""
    yield Progress(0.0, f"Reading {data_set.name}")
    files = (File.read(path) for path in paths if path.suffix == ".conllu")
    size = sum(add_treebank(store, data_set.languages[0], file).size for file in files)
    return f"{data_set.title}: {size:,} sentences."


def add_vectors(store: Store, language: str, name: str, stream: BinaryIO) -> Resource:
    """The file is read as a stream, since published ones run to gigabytes."""
    code = language_code(language)
    try:
        with gzip.open(stream) if name.lower().endswith(".gz") else nullcontext(stream) as text:
            table = read_vectors(name, cast(BinaryIO, text))
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise KinwordError(f"{name} cannot be unpacked. Download or pack it again.") from error
    size, data = len(table.names), safetensors.numpy.save(table.packed("words"))
    return meanings.add_resource(store, ResourceKind.VECTORS, code, name, size=size, data=data)


def treebank_sentences(store: Store, language: str) -> list[TokenisedSentence]:
    own = (r for r in meanings.resources(store, ResourceKind.TREEBANK) if r.language == language)
    return [sentence for treebank in own for sentence in _sentences(store, treebank)]


def vector_tables(store: Store) -> dict[str, NamedVectors]:
    files = meanings.resources(store, ResourceKind.VECTORS)
    arrays = {one.language: safetensors.numpy.load(meanings.content(store, one)) for one in files}
    return {language: NamedVectors.unpacked(own, "words") for language, own in arrays.items()}


@cached(keep=4)
def _sentences(store: Store, treebank: Resource) -> list[TokenisedSentence]:
    return read_treebank(treebank.name, zlib.decompress(meanings.content(store, treebank)).decode())
