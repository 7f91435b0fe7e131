"""Table 2 of Alnajjar (2021): the words of four languages that are closest to English ones."""

from benchmarks.fresh_store import fresh_home, kinword
from benchmarks.markdown import print_header, print_row
from core.text.encoders import MEANING_ENCODER
from kinword.console import get_encoder
from kinword.home import open_store
from kinword.meanings import search
from kinword.meanings.building import refresh_space
from kinword.meanings.descriptions import LandmarksJob, description_vectors

ENGLISH = "dog cat king queen car man woman France Finland see want day"
LANGUAGES = ("myv", "mdf", "sms", "kpv")


def main():
    kinword("fetch", *LANGUAGES)
    store = open_store()
    get_encoder(MEANING_ENCODER)
    refresh_space(store)
    LandmarksJob().run_now(store)
    print()
    print_header("English", *LANGUAGES)
    for word in ENGLISH.split():
        query = description_vectors(store, word)
        found = (search.index(store, code).nearest(query, top=3) for code in LANGUAGES)
        cells = (", ".join(f"{n.word.headword} {n.similarity:.2f}" for n in own) for own in found)
        print_row(word, *cells)


if __name__ == "__main__":
    with fresh_home():
        main()
