"""Surface realisation: plans into words. A language's phrases are in a TOML file here."""
