"""A small archive whose paragraphs always run in one order, for training ordering models."""

import random

SUBJECTS = ["Exports", "Rents", "Wages", "Sales", "Imports", "Harvests", "Loans", "Fares"]


def paragraph(generator):
    subject, figures = generator.choice(SUBJECTS), generator.sample(range(2, 99), 3)
    return (
        f"Turning to {subject.lower()}, the index stood at {figures[0]}.",
        f"{subject} rose by {figures[1]}% in the year.",
        f"The survey had {figures[2]} replies.",
    )


def archive_text(articles=10, paragraphs=6):
    generator = random.Random(0)
    return "\n[EOF]\n".join(
        "\n".join(" ".join(paragraph(generator)) for _ in range(paragraphs))
        for _ in range(articles)
    )
