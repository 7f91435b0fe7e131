import pytest


@pytest.fixture(autouse=True)
def no_sentence_encoder(monkeypatch):
    """Neural plans are then the same on every machine."""
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
