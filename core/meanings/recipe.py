"""The steps by which a meaning space is built. Each can be switched on or off."""

from enum import StrEnum


class Step(StrEnum):
    NETWORK = "network"
    RAUNAK = "raunak"
    WHITENING = "whitening"
    ALIGNMENT = "alignment"
    REFINEMENT = "refinement"
    ADAPTATION = "adaptation"
    SMOOTHING = "smoothing"
    SENSES = "senses"
    FINE_TUNING = "fine-tuning"
    REALIGNMENT = "realignment"


Recipe = frozenset[Step]

DEFAULT: Recipe = frozenset({Step.WHITENING, Step.ADAPTATION, Step.SENSES})

TITLES = {
    Step.NETWORK: "Read every gloss with the whole encoder (slow, and best without a bridge)",
    Step.RAUNAK: "Reduce dimensions as Raunak et al. do, in place of whitening",
    Step.WHITENING: "Reduce dimensions by whitening",
    Step.ALIGNMENT: "Align the languages of the glosses by Procrustes",
    Step.REFINEMENT: "Refine that alignment with CSLS",
    Step.ADAPTATION: "Learn from the bridge dictionaries",
    Step.SMOOTHING: "Move glosses that no bridge translates towards related ones",
    Step.SENSES: "Keep a vector for each sense",
    Step.FINE_TUNING: "Fine-tune on treebanks",
    Step.REALIGNMENT: "Realign each language with its main gloss language",
}
