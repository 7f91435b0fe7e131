"""The views of the Sets page."""
