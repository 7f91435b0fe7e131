"""Rebuild the shipped sentiment model from SST-2's training and development sentences."""

import numpy as np

from core.meanings.sentiment import SHIPPED, LabelledSentences, SentimentModel
from core.progress import finish
from core.text.bert import numpy_bert, token_embeddings
from core.text.encoders import MEANING_ENCODER
from kinword import catalogue


def sst2(split: str) -> tuple[list[str], np.ndarray]:
    """The sentences of "train", "dev" or "test", and whether each is positive."""
    path = next(p for p in finish(catalogue.download("sst2")) if p.suffix == f".{split}")
    lines = path.read_text("utf-8").splitlines()
    return [line[2:].strip() for line in lines], np.array([line[0] == "1" for line in lines])


def encoded(split: str) -> LabelledSentences:
    texts, positive = sst2(split)
    return LabelledSentences(texts, finish(numpy_bert().encode(texts)), positive)


def main() -> None:
    finish(MEANING_ENCODER.download())
    development = encoded("dev")
    first_row = np.array(token_embeddings().table[0], np.float32)
    model = SentimentModel.train(encoded("train"), development, first_row)
    model.save(SHIPPED)
    right = (model.by_both(development.texts, development.vectors) > 0) == development.positive
    print(f"Wrote {SHIPPED.name}. Development accuracy: {right.mean():.1%}.")


if __name__ == "__main__":
    main()
