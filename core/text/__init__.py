"""Spelling, sounds, compounds, sentences and the pretrained text encoders."""
