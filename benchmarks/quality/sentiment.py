"""Sentiment on SST-2 and on Erzya, and the six examples in Table 3 of Alnajjar (2021).

The Erzya sentences are those of UD_Erzya-JR that have an English translation which an English
model labels with confidence, so they are model-labelled. A third are for development. Kinword
sees only their Erzya side, and its treebank holds only the sentences without a translation.

Usage: python -m benchmarks.quality.sentiment [dev|test]
"""

import sys
import zlib

import numpy as np
from transformers import pipeline

from benchmarks.fresh_store import fresh_home, kinword
from benchmarks.markdown import print_header, print_row
from benchmarks.weights.sentiment import sst2
from core.meanings.treebanks import read_treebank
from core.progress import finish
from kinword import catalogue

LABELLER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
CONFIDENCE = 0.99
EXAMPLES = dict.fromkeys((2162, 2032, 3952), "positive") | dict.fromkeys(
    (1933, 1474, 2662), "negative"
)


def erzya():
    """Each sentence, with its CoNLL-U less the comments that translate it."""
    paths = [p for p in finish(catalogue.download("UD_Erzya-JR")) if p.suffix == ".conllu"]
    for block in (b for path in paths for b in path.read_text("utf-8").strip().split("\n\n")):
        lines = (line for line in block.splitlines() if not line.startswith("# text_"))
        yield read_treebank("UD_Erzya-JR", block)[0], "\n".join(lines) + "\n"


def labelled(sentences, part):
    chosen = [
        (sentence, conllu)
        for sentence, conllu in sentences
        if sentence.english and (zlib.crc32(sentence.id.encode()) % 3 == 0) == (part == "dev")
    ]
    labels = pipeline("text-classification", LABELLER)([s.english for s, _ in chosen])
    return [
        (sentence, conllu, found["label"].lower())
        for (sentence, conllu), found in zip(chosen, labels, strict=True)
        if found["score"] > CONFIDENCE
    ]


def judged(home, language, texts, model="combined"):
    path = home / "sentences.txt"
    path.write_text("\n".join(texts), "utf-8")
    return kinword("sentiment", language, path, "--model", model)


def report(title, rows, gold, *, balanced):
    """A sentence that gets no label counts as wrong."""
    gold, given = np.array(gold), np.array([row["label"] for row in rows])
    groups = [gold == label for label in set(gold)] if balanced else [gold == gold]
    shares = np.array([(given == gold)[group].mean() for group in groups])
    error = np.sqrt((shares * (1 - shares) / [group.sum() for group in groups]).sum()) / len(groups)
    score = f"{100 * shares.mean():.1f} ± {196 * error:.1f}"
    print_row(title, f"{len(gold):,}", (given == "").sum(), score)


def scores(home, sentences, part):
    print_header("Task", "Sentences", "No label", "Score, with 95% interval")
    texts, positive = sst2(part)
    for model in ("bigrams", "combined"):
        gold = np.where(positive, "positive", "negative")
        report(f"SST-2 accuracy, {model}", judged(home, "eng", texts, model), gold, balanced=False)
    chosen, conllu, gold = zip(*labelled(sentences, part), strict=True)
    for title, texts, model in (
        ("CoNLL-U, bigrams", conllu, "bigrams"),
        ("CoNLL-U, combined", conllu, "combined"),
        ("plain text, combined", [sentence.text for sentence in chosen], "combined"),
    ):
        rows = judged(home, "myv", texts, model)
        report(f"Erzya balanced accuracy, {title}", rows, gold, balanced=True)


def examples(home, sentences):
    by_id = {sentence.id: (sentence, conllu) for sentence, conllu in sentences}
    chosen, conllu = zip(
        *(by_id[f"BryzhinskijMixail_Kirdazht_manu:{n}"] for n in EXAMPLES), strict=True
    )
    print()
    print_header("Erzya", "English", "Paper", "Kinword", "Decided by")
    for sentence, gold, row in zip(
        chosen, EXAMPLES.values(), judged(home, "myv", conllu), strict=True
    ):
        verdict = f"{row['label']} {float(row['probability'] or 0):.0%}"
        print_row(sentence.text, sentence.english, gold, verdict, row["decided_by"])


def main(part="test"):
    sentences = list(erzya())
    with fresh_home() as home:
        treebank = home / "untranslated.conllu"
        treebank.write_text("\n".join(text for s, text in sentences if not s.english), "utf-8")
        kinword("fetch", "myv")
        kinword("meanings", "add-treebank", "myv", treebank)
        kinword("meanings", "build")
        scores(home, sentences, part)
        examples(home, sentences)


if __name__ == "__main__":
    main(*sys.argv[1:])
