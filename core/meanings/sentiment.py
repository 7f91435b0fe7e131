"""Two linear models of sentiment, trained on English alone, and their predictions."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from core.io.weights import WeightsSpec, open_weights, save_weights
from core.text.bert import TokenEmbeddings
from core.text.encoders import MEANING_ENCODER
from core.text.vectors import NamedVectors, Vectors, counts, unit

SHIPPED = Path(__file__).parent / "weights" / "sentiment.safetensors"
SPEC = WeightsSpec(
    "sentiment model",
    features=("sentence vector", "words and bigrams"),
    encoder=MEANING_ENCODER.pinned,
)
KNOWN_SHARE = 0.5  # Of a sentence's words, for it to get a label. A judgement.

_ENGLISH_TOKEN = re.compile(r"\w{1,20}?(?=n't)|n't|'\w+|\w+(?:-\w+)*|[^\w\s]")
_DECIDING_WORDS = 3


@dataclass(frozen=True, slots=True)
class WordSentiment:
    """A word of a sentence. `log_odds` of being positive are those of its `meaning` alone."""

    form: str
    headword: str = ""
    meaning: str = ""
    log_odds: float = 0.0
    known: bool = True


@dataclass(frozen=True, slots=True)
class SentimentPrediction:
    text: str
    log_odds: float
    words: tuple[WordSentiment, ...]

    @property
    def label(self) -> str:
        """Empty if too few of the words are known."""
        if sum(word.known for word in self.words) < max(1, KNOWN_SHARE * len(self.words)):
            return ""
        return "positive" if self.log_odds > 0 else "negative"

    @property
    def probability(self) -> float:
        """The probability of the predicted label."""
        return float(expit(abs(self.log_odds)))

    @property
    def deciding(self) -> list[WordSentiment]:
        """The words with the strongest log odds in favour of the label."""
        agreeing = (word for word in self.words if self.label and word.log_odds * self.log_odds > 0)
        strongest = sorted(dict.fromkeys(agreeing), key=lambda word: -abs(word.log_odds))
        return strongest[:_DECIDING_WORDS]

    @property
    def unknown(self) -> list[str]:
        return [word.form for word in self.words if not word.known]


@dataclass(frozen=True, eq=False)
class LabelledSentences:
    """English sentences, the encoder's vectors for them, and whether each is positive."""

    texts: Sequence[str]
    vectors: Vectors
    positive: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class SentimentModel:
    """Logistic regressions that give the log odds of a sentence being positive.

    Each array of weights ends with its bias. `encoder` is the first row of the encoder's table,
    by which a copy in a user's folder is recognised.

    `ngrams` weighs words and bigrams, as in Alnajjar (2021, section 5), and has its bias under "".
    `head` weighs the encoder's sentence vector, in any language. `blend` joins the two for English.
    """

    ngrams: NamedVectors
    head: Vectors
    blend: Vectors
    encoder: Vectors

    @classmethod
    def train(
        cls, training: LabelledSentences, development: LabelledSentences, encoder: Vectors
    ) -> "SentimentModel":
        # Chosen on SST-2's and the treebanks' development sentences: a weaker L2 penalty suits
        # film reviews as well, but transfers worse. The other two penalties are judgements.
        head = _regression(unit(training.vectors), training.positive, inverse_l2=0.3)
        model = cls(_ngram_weights(training), head, np.zeros(3, np.float32), encoder)
        both = [model.by_vector(development.vectors), model.by_ngrams(development.texts)]
        blend = _regression(np.column_stack(both), development.positive, inverse_l2=10)
        return cls(model.ngrams, head, blend, encoder)

    def fits(self, encoder: TokenEmbeddings) -> bool:
        row = encoder.table[0]
        return row.shape == self.encoder.shape and np.allclose(row, self.encoder, atol=1e-3)

    def by_ngrams(self, english: Sequence[str]) -> Vectors:
        weights = (self.ngrams.find({"", *ngrams(text)})[1] for text in english)
        return np.array([own.sum(dtype=np.float64) for own in weights], np.float32)

    def by_vector(self, vectors: Vectors) -> Vectors:
        return unit(vectors) @ self.head[:-1] + self.head[-1]

    def by_both(self, english: Sequence[str], vectors: Vectors) -> Vectors:
        of_vector, of_ngrams, bias = self.blend
        return of_vector * self.by_vector(vectors) + of_ngrams * self.by_ngrams(english) + bias

    def save(self, path: Path) -> None:
        arrays = {"head": self.head, "blend": self.blend, "encoder": self.encoder}
        save_weights(path, SPEC, arrays | self.ngrams.packed("ngrams"))

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "SentimentModel":
        with open_weights(path, SPEC) as (arrays, _):
            weights = NamedVectors.unpacked(arrays, "ngrams")
            return cls(weights, arrays["head"], arrays["blend"], arrays["encoder"])


def ngrams(english: str) -> list[str]:
    """Words and bigrams, split as in the Stanford Sentiment Treebank: `does n't`."""
    tokens = _ENGLISH_TOKEN.findall(english.lower().replace("’", "'"))
    return tokens + [f"{first} {second}" for first, second in pairwise(tokens)]


def _ngram_weights(training: LabelledSentences) -> NamedVectors:
    """Logistic regression on n-grams scaled by their naive Bayes ratios (Wang and Manning 2012)."""
    found = [dict.fromkeys(ngrams(text)) for text in training.texts]
    times = Counter(name for own in found for name in own)
    column = {name: at for at, name in enumerate(n for n in times if times[n] > 1 or " " not in n)}
    present = counts(([column[n] for n in own if n in column] for own in found), len(column))
    good, bad = (1 + present[rows].sum(axis=0) for rows in (training.positive, ~training.positive))
    ratios = np.log(good / good.sum() / (bad / bad.sum()))
    weights = _regression(present.multiply(ratios).tocsr(), training.positive, inverse_l2=0.5)
    return NamedVectors([*column, ""], (weights * np.append(ratios, 1)).astype(np.float16)[:, None])


def _regression(features: np.ndarray, positive: NDArray[np.bool_], *, inverse_l2: float) -> Vectors:
    from sklearn.linear_model import LogisticRegression  # Slow to import, and only for training.

    fitted = LogisticRegression(C=inverse_l2, class_weight="balanced", max_iter=500)
    fitted.fit(features, positive)
    return np.append(fitted.coef_[0], fitted.intercept_).astype(np.float32)
