"""The sentiment of sentences in any language that is loaded or that the encoder reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.errors import KinwordError
from core.lexicon.languages import language_code, language_name
from core.meanings.glossing import READABLE, Glossed, Glosser
from core.meanings.senses import Term, term
from core.meanings.sentiment import SentimentModel, Verdict, WordReading
from core.meanings.treebanks import Sentence, Token
from core.progress import Steps
from core.text.token_embeddings import LANGUAGES
from db.lexicon import words
from db.store import Store
from kinword.lexicon.lookup import loaded_language
from kinword.meanings.encoder import DEFAULT_ENCODER, load_network, loaded_encoder
from kinword.meanings.reader import StoreReader
from kinword.meanings.resources import treebank_sentences
from kinword.meanings.vectors import required_space

MODELS = ("combined", "bigrams")


@dataclass(frozen=True, slots=True)
class _Read:
    """A sentence as texts that the encoder can read, and word by word."""

    text: str
    renderings: Sequence[str]
    words: Sequence[Glossed]


def judge(
    store: Store, language: str, sentences: Sequence[Sentence], *, model: str = MODELS[0]
) -> Steps[list[Verdict]]:
    if model not in MODELS:
        raise KinwordError(f'There is no model "{model}". Choose {" or ".join(MODELS)}.')
    code = language_code(language)
    if code in LANGUAGES:
        read, order = [_read_directly(sentence, code) for sentence in sentences], [code]
    else:
        glosser = _glosser(store, loaded_language(store, language))
        read, order = (
            [_read_through(glosser, sentence) for sentence in sentences],
            glosser.languages,
        )
    if model == "bigrams":
        return _by_bigrams(store, read, english=code == "eng")
    return (yield from _by_encoder(read, order, english=code == "eng"))


def _by_encoder(read: Sequence[_Read], order: list[str], *, english: bool) -> Steps[list[Verdict]]:
    model = _model()
    if not model.fits(loaded_encoder()):
        raise KinwordError(f"Sentiment needs the encoder {DEFAULT_ENCODER}. Unset KINWORD_ENCODER.")
    meanings = [[w.said_in(order) for w in one.words if w.token.is_word] for one in read]
    texts = _distinct([*(one.renderings for one in read), *meanings])
    vectors = yield from load_network().encode(texts)
    odds = model.by_both(texts, vectors) if english else model.by_vector(vectors)
    odds_of = dict(zip(texts, odds.tolist(), strict=True))
    return [
        _verdict(one, float(np.mean([odds_of[text] for text in one.renderings])), own, odds_of)
        for one, own in zip(read, meanings, strict=True)
    ]


def _by_bigrams(store: Store, read: Sequence[_Read], *, english: bool) -> list[Verdict]:
    """The paper's way: each word becomes the closest English one, for a linear model to weigh."""
    model = _model()
    in_english = _closest_english(store, {word for one in read for word in one.words})
    meanings = [[in_english[w] for w in one.words if w.token.is_word] for one in read]
    texts = [
        one.text if english else " ".join(map(in_english.__getitem__, one.words)) for one in read
    ]
    single = _distinct(meanings)
    leans = dict(
        zip(single, (model.by_ngrams(single) - model.by_ngrams([""])).tolist(), strict=True)
    )
    odds = model.by_ngrams(texts).tolist()
    return [_verdict(*parts, leans) for parts in zip(read, odds, meanings, strict=True)]


def _closest_english(store: Store, glossed: set[Glossed]) -> dict[Glossed, str]:
    found = {word: word.said_in(["eng"]) for word in glossed}
    foreign = [
        word
        for word in glossed
        if word.translations
        and not word.token.negative
        and all(one.language != "eng" for one in word.translations)
    ]
    if foreign:
        space, reader, vocabulary = required_space(store), StoreReader(store), _model().vocabulary()
        english = space.place([Term(text, "eng") for text in vocabulary], reader)
        for word in foreign:
            centroid = space.place(word.translations, reader).sum(axis=0)
            found[word] = vocabulary[int((english @ centroid).argmax())]
    return found


def _verdict(read: _Read, odds: float, meanings: list[str], leans: dict[str, float]) -> Verdict:
    own = [word for word in read.words if word.token.is_word]
    readings = (
        WordReading(
            word.token.form, word.headword, meaning, leans[meaning] * word.known, word.known
        )
        for word, meaning in zip(own, meanings, strict=True)
    )
    return Verdict(read.text, odds, tuple(readings))


def _glosser(store: Store, language: str) -> Glosser:
    own = words.words(store, language)
    unreadable = {gloss.language for word in own for gloss in word.glosses} - READABLE
    pivots = {code: words.words(store, code) for code in unreadable}
    glosser = Glosser(own, treebank_sentences(store, language), pivots)
    if not glosser.languages:
        raise KinwordError(
            f"No word of {language_name(language)} has a gloss that the encoder can read. "
            "Import a dictionary with glosses in Finnish, Norwegian, Russian or English, say."
        )
    return glosser


def _read_through(glosser: Glosser, sentence: Sentence) -> _Read:
    glossed = [glosser.gloss(token) for token in sentence.tokens]
    return _Read(sentence.text, glosser.renderings(glossed), glossed)


def _read_directly(sentence: Sentence, language: str) -> _Read:
    glossed = [
        Glossed(Token(t.form, pos=t.pos), translations=(term(t.form, language),) * _is_familiar(t))
        for t in sentence.tokens
    ]
    return _Read(sentence.text, [sentence.text.lower()], glossed)


def _is_familiar(token: Token) -> bool:
    """The encoder has no list of words, but it splits one that it has not met into many pieces."""
    pieces = loaded_encoder().tokenizer.encode(token.form.lower(), add_special_tokens=False)
    return len(pieces) <= 1 + len(token.form) / 2.5 or token.form.lower() in _model().ngrams.row_of


def _distinct(lists: Iterable[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(text for texts in lists for text in texts))


@cache
def _model() -> SentimentModel:
    return SentimentModel.load()
