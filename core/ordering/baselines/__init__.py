"""The sentence-ordering networks of Soisalon-Soininen (2023), chapter 6."""
