"""The sentiment of sentences in any language that is loaded or that the encoder reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.errors import KinwordError
from core.lexicon.languages import language_code, language_name
from core.meanings.glossing import READABLE, Glossed, Glosser
from core.meanings.senses import Term, term
from core.meanings.sentiment import SentimentModel, SentimentPrediction, WordSentiment
from core.meanings.treebanks import Token, TokenisedSentence
from core.progress import Steps
from core.text.bert import numpy_bert, token_embeddings
from core.text.encoders import ENCODER_LANGUAGES, MEANING_ENCODER
from db.lexicon import words
from db.store import Store
from kinword.lexicon.lookup import loaded_language
from kinword.meanings.encoding import CachedEncoder
from kinword.meanings.resources import treebank_sentences
from kinword.meanings.vectors import required_space

MODELS = ("combined", "bigrams")
shipped_model = cache(SentimentModel.load)


@dataclass(frozen=True, slots=True)
class _GlossedSentence:
    """A sentence as texts that the encoder can read, and word by word."""

    text: str
    renderings: Sequence[str]
    tokens: Sequence[Glossed]

    @property
    def words(self) -> list[Glossed]:
        return [one for one in self.tokens if one.token.is_word]

    def prediction(
        self, log_odds: float, meanings: list[str], word_log_odds: dict[str, float]
    ) -> SentimentPrediction:
        readings = (
            WordSentiment(w.token.form, w.headword, text, word_log_odds[text] * w.known, w.known)
            for w, text in zip(self.words, meanings, strict=True)
        )
        return SentimentPrediction(self.text, log_odds, tuple(readings))


def judge(
    store: Store, language: str, sentences: Sequence[TokenisedSentence], *, model: str = MODELS[0]
) -> Steps[list[SentimentPrediction]]:
    if model not in MODELS:
        raise KinwordError(f'There is no model "{model}". Choose {" or ".join(MODELS)}.')
    code = language_code(language)
    if code in ENCODER_LANGUAGES:
        translated, order = [_glossed_as_itself(sentence, code) for sentence in sentences], [code]
    else:
        glosser = _glosser(store, loaded_language(store, language))
        translated = [_glossed_by_dictionary(glosser, sentence) for sentence in sentences]
        order = glosser.languages
    if model == "bigrams":
        return _by_bigrams(store, translated, english=code == "eng")
    return (yield from _by_encoder(translated, order, english=code == "eng"))


def _by_encoder(
    translated: Sequence[_GlossedSentence], order: list[str], *, english: bool
) -> Steps[list[SentimentPrediction]]:
    model = shipped_model()
    if not model.fits(token_embeddings()):
        raise KinwordError(
            f"Sentiment needs the encoder {MEANING_ENCODER.default}. Unset KINWORD_ENCODER."
        )
    meanings = [[word.translation_in(order) for word in one.words] for one in translated]
    texts = _distinct([*(one.renderings for one in translated), *meanings])
    vectors = yield from numpy_bert().encode(texts)
    log_odds = model.by_both(texts, vectors) if english else model.by_vector(vectors)
    log_odds_of = dict(zip(texts, log_odds.tolist(), strict=True))
    return [
        one.prediction(float(np.mean([log_odds_of[t] for t in one.renderings])), own, log_odds_of)
        for one, own in zip(translated, meanings, strict=True)
    ]


def _by_bigrams(
    store: Store, translated: Sequence[_GlossedSentence], *, english: bool
) -> list[SentimentPrediction]:
    """The paper's way: each word becomes the closest English one, for a linear model to weigh."""
    model = shipped_model()
    closest = _closest_english(store, {token for one in translated for token in one.tokens})
    meanings = [[closest[word] for word in one.words] for one in translated]
    texts = [s.text if english else " ".join(closest[t] for t in s.tokens) for s in translated]
    single = _distinct(meanings)
    weights = model.by_ngrams(single) - model.by_ngrams([""])
    word_log_odds = dict(zip(single, weights.tolist(), strict=True))
    scored = zip(translated, model.by_ngrams(texts).tolist(), meanings, strict=True)
    return [one.prediction(log_odds, own, word_log_odds) for one, log_odds, own in scored]


def _closest_english(store: Store, glossed: set[Glossed]) -> dict[Glossed, str]:
    found = {word: word.translation_in(["eng"]) for word in glossed}
    known = (word for word in glossed if word.translations and not word.token.negative)
    if foreign := [w for w in known if all(one.language != "eng" for one in w.translations)]:
        space, encoder = required_space(store), CachedEncoder(store)
        vocabulary = [name for name in shipped_model().ngrams.names if name.isalpha()]
        english = space.embed([Term(text, "eng") for text in vocabulary], encoder)
        for word in foreign:
            centroid = space.embed(word.translations, encoder).sum(axis=0)
            found[word] = vocabulary[int((english @ centroid).argmax())]
    return found


def _glosser(store: Store, language: str) -> Glosser:
    own = words.unpredicted(store, language)
    unreadable = {gloss.language for word in own for gloss in word.glosses} - READABLE
    pivots = {code: words.attested(store, code) for code in unreadable}
    glosser = Glosser(own, treebank_sentences(store, language), pivots)
    if not glosser.languages:
        raise KinwordError(
            f"No word of {language_name(language)} has a gloss that the encoder can read. "
            "Import a dictionary with glosses in Finnish, Norwegian, Russian or English, say."
        )
    return glosser


def _glossed_by_dictionary(glosser: Glosser, sentence: TokenisedSentence) -> _GlossedSentence:
    glossed = [glosser.gloss(token) for token in sentence.tokens]
    return _GlossedSentence(sentence.text, glosser.renderings(glossed), glossed)


def _glossed_as_itself(sentence: TokenisedSentence, language: str) -> _GlossedSentence:
    glossed = [
        Glossed(Token(t.form, pos=t.pos), translations=(term(t.form, language),) * _is_familiar(t))
        for t in sentence.tokens
    ]
    return _GlossedSentence(sentence.text, [sentence.text.lower()], glossed)


def _is_familiar(token: Token) -> bool:
    """The encoder has no list of words, but it splits one that it has not met into many pieces."""
    pieces = token_embeddings().tokenizer.encode(token.form.lower(), add_special_tokens=False)
    return (
        len(pieces) <= 1 + len(token.form) / 2.5
        or token.form.lower() in shipped_model().ngrams.row_of
    )


def _distinct(lists: Iterable[Sequence[str]]) -> list[str]:
    return list(dict.fromkeys(text for texts in lists for text in texts))
