"""Rebuild the shipped SVM and S-CNN. Arguments: NAME [FOLDER]."""

import random
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import torch
import typer

from benchmarks.data.etymological_wordnet import related_pairs
from core.cognates.baselines import SHIPPED
from core.cognates.baselines.examples import LabelledPairs, Pair, words_of
from core.cognates.baselines.network import SPEC, LetterIndex, WordPairCnn
from core.cognates.baselines.svm import Svm
from core.cognates.baselines.training import ADAM, Schedule, fit
from core.io.networks import as_arrays
from core.io.weights import save_weights
from kinword.console import with_progress

SOURCE_LATENTS = 1000


class Name(StrEnum):
    SVM = "svm"
    SCNN = "scnn"
    BILINEAR = "scnn-bilinear"


SCHEDULES = {
    # After the thesis's 50 epochs, the network carries over to Sami less well.
    Name.SCNN: Schedule(epochs=5, batch=128),
    # The thesis's batches of 64, at a rate of 0.0001, take several times as long.
    Name.BILINEAR: Schedule(epochs=10, batch=512, optimiser=partial(ADAM, lr=3e-4)),
}


def indo_european() -> LabelledPairs:
    """The thesis's IE-TRAIN. A word and its origin come in either order."""
    generator = random.Random(0)
    pairs = [Pair(*pair) for pair in related_pairs()]
    pairs = [generator.choice((pair, pair.turned())) for pair in pairs]
    return LabelledPairs.sampled(pairs, words_of(pairs), share=0.1)


def rebuild(name: Name, folder: Annotated[Path, typer.Argument()] = SHIPPED) -> None:
    torch.manual_seed(0)
    examples = indo_european()
    if name is Name.SVM:
        Svm.fit(examples).save(folder)
        return
    alphabet = LetterIndex.of(words_of(examples.pairs), by_language=False)
    network = WordPairCnn(alphabet, bilinear=name is Name.BILINEAR)
    with_progress(fit(network, examples, SCHEDULES[name]))
    network.save(folder / f"{name}.safetensors")
    if name is Name.BILINEAR:
        sample = random.Random(0).sample(examples.pairs, SOURCE_LATENTS)
        latents = {"latents": network.latent(network.letters(sample))}
        save_weights(folder / "source-latents.safetensors", SPEC, as_arrays(latents))


if __name__ == "__main__":
    typer.run(rebuild)
