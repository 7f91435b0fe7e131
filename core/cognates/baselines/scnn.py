"""S-CNN as a scorer, in each of the thesis's variants.

Training always starts from the shipped weights or from nothing, so a parent is not used.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

import torch
from torch import Tensor

from core.cognates.baselines import SHIPPED
from core.cognates.baselines.examples import FEWEST_PAIRS, LabelledPairs, Pair, random_pairs
from core.cognates.baselines.network import SPEC, LetterIndex, WordPairCnn
from core.cognates.baselines.search import SpellingComparison, SpellingScorer, highest, spellings
from core.cognates.baselines.training import ADVERSARIAL_PAIRS, Schedule, adapt, fit
from core.cognates.baselines.xsym import train_symbols
from core.cognates.scorer import Evidence, Probabilities, Rows
from core.errors import KinwordError
from core.io.networks import as_tensors
from core.io.weights import open_weights
from core.progress import Progress, Steps, within

# docs/methods/thesis.md gives the recall at this size. Scoring every pair would be too slow.
SHORTLIST = 400
_PAIRS_AT_ONCE = 1024
_WORDS_AT_ONCE = 8
# From section 4.4.2. The cap on examples is a judgement, to bound the time.
FINE_TUNING = Schedule(epochs=20, batch=32)
_MOST_EXAMPLES = 100_000
_FILE = "scnn.safetensors"
_SIDES = ("a", "b")


class Shortlisted:
    """A word is scored against the words whose convolved vectors lie nearest to its own."""

    @torch.inference_mode()
    def __init__(self, network: WordPairCnn, a: Sequence[str], b: Sequence[str]) -> None:
        self.network = network
        rows = map(torch.from_numpy, map(network.alphabet.rows, _SIDES, (a, b)))
        self.a, self.b = (torch.cat([*map(network.represent, own.split(4096))]) for own in rows)

    @torch.inference_mode()
    def pairs(self, rows_a: Rows, rows_b: Rows) -> Probabilities:
        parts = (torch.tensor(rows).split(_PAIRS_AT_ONCE) for rows in (rows_a, rows_b))
        logits = [
            self._logits(self.a[i, None], self.b[j, None]) for i, j in zip(*parts, strict=True)
        ]
        return torch.cat(logits).sigmoid().flatten().numpy()

    @torch.inference_mode()
    def best(self, rows: Rows, *, top: int, from_a: bool) -> tuple[Rows, Probabilities]:
        asked, others = (self.a[rows], self.b) if from_a else (self.b[rows], self.a)
        nearness = torch.addmm(-(others**2).sum(1) / 2, asked, others.T)
        shortlists, _ = highest(nearness.numpy(), max(SHORTLIST, top))
        logits = []
        for start in range(0, len(rows), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            sides = asked[part, None], others[shortlists[part]]
            logits.append(self._logits(*(sides if from_a else sides[::-1])))
        best = torch.cat(logits).topk(min(top, len(others)), sorted=False)
        partners = torch.from_numpy(shortlists).gather(1, best.indices)
        return partners.numpy(), best.values.sigmoid().numpy()

    def _logits(self, a: Tensor, b: Tensor) -> Tensor:
        return self.network.classifier(self.network.merge(a, b)).squeeze(-1)


@dataclass(frozen=True, eq=False)
class Scnn(SpellingScorer):
    """Pre-trained on Indo-European pairs, and fine-tuned on any decisions (section 4.4)."""

    network: WordPairCnn
    pretrained: ClassVar[Path] = SHIPPED / "scnn.safetensors"

    @classmethod
    def train(cls, evidence: Evidence, *, parent: Self | None = None, seed: int = 0) -> Steps[Self]:
        yield Progress(0, "Preparing S-CNN")
        torch.manual_seed(seed)
        network = yield from cls._trained(evidence, seed)
        # Weights are saved at half precision, and the saved model must score as this one does.
        return cls(network.half().float())

    @classmethod
    def _trained(cls, evidence: Evidence, seed: int) -> Steps[WordPairCnn]:
        network = WordPairCnn.load(cls.pretrained)
        examples = LabelledPairs.of_decisions(evidence, share=0.01, most=_MOST_EXAMPLES, seed=seed)
        if examples.related.any():
            yield from fit(network, examples, FINE_TUNING)
        return network

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(WordPairCnn.load(folder / _FILE))

    def save(self, folder: Path) -> None:
        self.network.save(folder / _FILE)

    def compare(self, a: Sequence[str], b: Sequence[str]) -> SpellingComparison:
        return Shortlisted(self.network, a, b)


class BilinearScnn(Scnn):
    """The same with the bilinear merge: the unadapted source model of section 5.2."""

    pretrained = SHIPPED / "scnn-bilinear.safetensors"


class AdaptedScnn(BilinearScnn):
    """Adapted adversarially to random pairs from the word lists. It reads no decisions (5.2)."""

    @classmethod
    def _trained(cls, evidence: Evidence, seed: int) -> Steps[WordPairCnn]:
        with open_weights(SHIPPED / "source-latents.safetensors", SPEC) as (arrays, _):
            latents = as_tensors(arrays)["latents"]
        pairs = random_pairs(*_SIDES, _sides(evidence), ADVERSARIAL_PAIRS, random.Random(seed))
        return (yield from adapt(WordPairCnn.load(cls.pretrained), latents, pairs))


class XsymScnn(Scnn):
    """Reads XSYM embeddings of the two word lists (EMB in section 5.3), so scripts may differ.

    It first learns to match words with damaged copies of themselves. Since both alphabets share
    one space, that carries over to pairs across the languages before any decision is made.
    """

    @classmethod
    def _trained(cls, evidence: Evidence, seed: int) -> Steps[WordPairCnn]:
        words = _sides(evidence)
        symbols = yield from within(0, 0.3, train_symbols(words))
        network = WordPairCnn(symbols.alphabet, bilinear=False, embeddings=symbols.vectors)
        copies = LabelledPairs.sampled(_damaged_copies(words, seed), words, share=0.1, seed=seed)
        yield from within(0.3, 0.6, fit(network, copies, Schedule(epochs=3, batch=128)))
        examples = _own_decisions(evidence, seed)
        if examples.related.any():
            yield from within(0.6, 1, fit(network, examples, FINE_TUNING))
        return network


class DistinctScnn(Scnn):
    """Takes no letter of one language for a letter of the other (ONE-HOT-D in section 5.3)."""

    @classmethod
    def _trained(cls, evidence: Evidence, seed: int) -> Steps[WordPairCnn]:
        examples = _own_decisions(evidence, seed)
        if examples.related.sum() < FEWEST_PAIRS:
            raise KinwordError(
                f"This model learns from decisions alone. Confirm {FEWEST_PAIRS} pairs or more "
                "between the two languages, or choose another model."
            )
        network = WordPairCnn(LetterIndex.of(_sides(evidence), by_language=True), bilinear=False)
        yield from fit(network, examples, FINE_TUNING)
        return network


def _sides(evidence: Evidence) -> dict[str, list[str]]:
    if not (evidence.a.words and evidence.b.words):
        raise KinwordError("This model needs words in both languages. Import a dictionary of each.")
    return dict(zip(_SIDES, (spellings(evidence.a), spellings(evidence.b)), strict=True))


def _own_decisions(evidence: Evidence, seed: int) -> LabelledPairs:
    """Examples from the decisions between these two languages, with sides in place of codes."""
    codes = {evidence.a.language, evidence.b.language}
    labels = [label for label in evidence.labels if {label.a.language, label.b.language} == codes]
    own = replace(evidence, labels=labels)
    examples = LabelledPairs.of_decisions(own, share=0.1, most=_MOST_EXAMPLES, seed=seed)
    a, b = _SIDES
    return replace(examples, pairs=[Pair(a, p.word_a, b, p.word_b) for p in examples.pairs])


def _damaged_copies(words: Mapping[str, Sequence[str]], seed: int) -> list[Pair]:
    generator = random.Random(seed)
    return [
        Pair(side, word, side, _damaged(word, generator.choice(own), generator))
        for side, own in words.items()
        for word in generator.sample(own, min(len(own), 2000))
    ]


def _damaged(word: str, donor: str, generator: random.Random) -> str:
    """Some letters are dropped, doubled or taken from another word."""
    changes = ([letter, "", 2 * letter, generator.choice(donor)] for letter in word)
    return "".join(generator.choices(each, weights=(14, 1, 1, 4))[0] for each in changes)
