"""Printing results as Markdown tables, a row as soon as it is measured."""


def print_header(*headings: str) -> None:
    print_row(*headings)
    print("|---" * len(headings) + "|")


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
