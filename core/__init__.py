"""Methods and formats: plain data in, plain data out."""
