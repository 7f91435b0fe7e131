"""Two small dictionaries glossed in different languages, and the real encoder."""

from core.io.files import File
from core.progress import finish
from core.text.encoders import MEANING_ENCODER
from kinword.lexicon.importing import import_files

NORTH = {
    "beana": "hund",
    "guolli": "fisk",
    "fanas": "båt",
    "buorre": "god",
    "heittot": "dårlig",
    "beaivi": "dag",
    "-laš": "<b>=1+1</b>",
    "guollifanas": "",
    "čáhci": "",
}
INARI = {"peenuv": "koira", "kyeli": "kala", "käärbis": "vene", "čääci": "vesi", "peivi": "päivä"}


def load(store, language, glosses, gloss_language):
    rows = "".join(f"{word}\t{gloss}\t{gloss_language}\n" for word, gloss in glosses.items())
    data = f"word\tgloss\tgloss_lang\n{rows}".encode()
    import_files(store, [File(f"{language}.tsv", data)], language)


def load_sami(store):
    load(store, "sme", NORTH, "nob")
    load(store, "smn", INARI, "fin")


def use_encoder(monkeypatch):
    monkeypatch.delenv("KINWORD_ENCODER")
    finish(MEANING_ENCODER.download())
