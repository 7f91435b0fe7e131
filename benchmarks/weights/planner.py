"""Rebuild the neural planner: `python -m benchmarks.weights.planner [--folds N]`.

With `--folds`, nothing is saved. Each table's reference plans are held out in turn, and measured.
"""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
import torch
import typer

from benchmarks.data import ons
from benchmarks.markdown import print_header, print_row
from benchmarks.weights.reference_plans import Reference, references
from core.io.weights import Arrays
from core.news.planners.edits import edits
from core.news.planners.neural.embeddings import Embed, sentence_embedder
from core.news.planners.neural.fine_tuning import examples_of
from core.news.planners.neural.network import (
    Weights,
    choice_shapes,
    ensemble,
    text_scores,
    text_shapes,
)
from core.news.planners.neural.planner import SHIPPED, NeuralPlanner
from core.news.planners.neural.training import FitOptions, fit
from core.news.planners.plan import Planner
from core.news.planners.thesis_planners import HEURISTIC
from core.ordering.archive import Article
from core.progress import finish
from core.text.encoders import ORDERING_ENCODER
from kinword.console import get_encoder

FROM_SCRATCH = FitOptions(epochs=120, learning_rate=0.02, pull=0.001, dropout=0.1)
_MEMBERS = 4
_END_PENALTY = 1.0
"""Off the logit of ending. Without it, stories on unfamiliar tables stop short. A judgement."""
_SENTENCES, _PASSAGES, _TEXT_EPOCHS = 8, 12, 150
"""The length of a bulletin's passage, and how many are taken from its start."""


def passages(articles: Sequence[Article], embed: Embed) -> tuple[torch.Tensor, torch.Tensor]:
    """Runs of sentences that begin a paragraph: their embeddings, and where paragraphs start."""
    found = []
    for article in articles:
        flat = [(text, not n) for each in article.paragraphs for n, text in enumerate(each)]
        start = 0
        for _ in range(_PASSAGES):
            start = next((n for n in range(start, len(flat)) if flat[n][1]), len(flat))
            found.append(flat[start : start + _SENTENCES])
            start += _SENTENCES
    whole = [each for each in found if len(each) == _SENTENCES]
    embeddings = np.array([embed([text for text, _ in each]) for each in whole])
    return torch.tensor(embeddings), torch.tensor([[new for _, new in each] for each in whole])


def text_logits(weights: Weights, embeddings: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """For which sentence comes first, and for each one's successor among those after it."""
    scores = text_scores(weights, embeddings)
    is_told = torch.ones(_SENTENCES, _SENTENCES).tril().bool()[..., None]
    return scores.leads, scores.follows.masked_fill(is_told, -torch.inf)[:, :-1].flatten(2)


def train_text(embed: Embed) -> Arrays:
    """What leads, what follows what, and where paragraphs break, in the bulletins."""
    (embeddings, starts), (test, test_starts) = (passages(each, embed) for each in ons.split())
    weights = {n: torch.tensor(a, requires_grad=True) for n, a in drawn(text_shapes()).items()}
    optimiser = torch.optim.AdamW(weights.values(), 0.03, weight_decay=0.1)
    successors, entropy = 2 * torch.arange(1, _SENTENCES), torch.nn.functional.cross_entropy
    for _ in range(_TEXT_EPOCHS):
        leads, follows = text_logits(weights, torch.dropout(embeddings, 0.2, True))
        loss = entropy(leads, torch.zeros(len(leads), dtype=torch.long))
        loss += entropy(follows.mT, successors + starts[:, 1:])
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
    leads, follows = text_logits(weights, test)
    is_next = follows.argmax(2) == successors + test_starts[:, 1:]
    print(
        f"Trained on {len(embeddings)} passages. In {len(test)} of other series, the first sentence"
        f" is found in {(leads.argmax(1) == 0).float().mean():.0%}, and the next with its"
        f" paragraph break in {is_next.float().mean():.0%}.\n"
    )
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def train_choices(text: Arrays, examples: Sequence[Reference], embed: Embed) -> Arrays:
    steps = examples_of(NeuralPlanner(text, embed), [each.kept for each in examples])
    shapes = choice_shapes(steps[0].inputs.shape[1])
    members = (fit(drawn(shapes, n), steps, FROM_SCRATCH, seed=n) for n in range(_MEMBERS))
    weights = text | ensemble(list(map(finish, members)))
    weights["direct"][-1] -= _END_PENALTY  # The last input marks the end of the story.
    return weights


def drawn(shapes: dict[str, tuple[int, ...]], seed: int = 0) -> Arrays:
    dice = np.random.default_rng(seed)
    return {name: dice.normal(0, 0.05, shape).astype(np.float32) for name, shape in shapes.items()}


def cross_validate(text: Arrays, examples: Sequence[Reference], embed: Embed, folds: int) -> None:
    tables = sorted({example.table for example in examples})
    needed: dict[str, list[int]] = {}
    for apart in (tables[fold::folds] for fold in range(folds)):
        weights = train_choices(text, [each for each in examples if each.table not in apart], embed)
        planners: dict[str, Planner] = {
            "HEURISTIC": HEURISTIC,
            "NEURAL, without the encoder": NeuralPlanner(weights, None),
            "NEURAL": NeuralPlanner(weights, embed),
        }
        for name, planner in planners.items():
            own = (each.kept for each in examples if each.table in apart)
            needed.setdefault(name, []).extend(edits(planner.plan(e.outline), e.story) for e in own)
    print_header("Planner", "Edits to the reference plan", "The same plan, %")
    for name, counts in needed.items():
        print_row(name, f"{fmean(counts):.2f}", f"{100 * counts.count(0) / len(counts):.0f}")


def rebuild(folds: int = 0) -> None:
    get_encoder(ORDERING_ENCODER)
    embed, examples = sentence_embedder(), list(references())
    assert embed
    torch.manual_seed(0)
    print(f"{len(examples)} reference plans, on {len({e.table for e in examples})} tables.")
    text = train_text(embed)
    if folds:
        cross_validate(text, examples, embed, folds)
    else:
        NeuralPlanner(train_choices(text, examples, embed), embed).save(SHIPPED)


if __name__ == "__main__":
    typer.run(rebuild)
