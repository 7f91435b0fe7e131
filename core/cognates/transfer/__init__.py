"""A model of sound change that is pre-trained on many families. See docs/methods/transfer.md."""
