"""What the commands say about an import: its entries, problems and changes."""

from core.lexicon.editions import Edition
from core.lexicon.reading import ParsedFiles
from db.store import Store
from kinword.console import print_table, say, say_problems
from kinword.lexicon.printing import cells, gone_rows
from kinword.lexicon.summaries import changes, letter_counts, summary

_CHANGES_SHOWN = 20
_PROBLEMS_SHOWN = 10


def print_entries(reading: ParsedFiles) -> None:
    print_table(
        ("word", "pos", "gloss", "gloss_lang", "homonym", "language", "place"),
        ((*cells(entry), entry.language, entry.place) for entry in reading.entries),
    )
    counts = letter_counts(reading.entries)
    say("Letters, rarest first: " + ", ".join(f"{letter} {n:,}" for letter, n, _ in counts))


def say_row_problems(reading: ParsedFiles) -> None:
    """All that concerns a whole file, and the first of the rows. The rest are in the store."""
    notes = set(reading.notes)
    rows = [problem for problem in reading.problems if problem not in notes]
    say_problems([*reading.notes, *rows[:_PROBLEMS_SHOWN]])
    if (more := len(rows) - _PROBLEMS_SHOWN) > 0:
        say(f"And {more:,} more skipped or doubtful. `kinword dictionaries NAME` lists them all.")


def say_changes(reading: ParsedFiles, editions: list[Edition]) -> None:
    if reading.ignored:
        say(f"Passed over, as not dictionaries: {', '.join(reading.ignored)}.")
    for edition in editions:
        say(summary(edition))
        listed = changes(edition)
        for kind, before, after in listed[:_CHANGES_SHOWN]:
            say(f"  {kind}: {' → '.join(filter(None, (before, after)))}")
        if len(listed) > _CHANGES_SHOWN:
            say(f"  and {len(listed) - _CHANGES_SHOWN:,} more")
        if edition.resembles:
            say(
                f"{edition.resembles} is kept as well. If this is its new edition, import it "
                f'again with --replace "{edition.resembles}".'
            )


def say_gone_decisions(store: Store) -> None:
    if rows := gone_rows(store):
        say(f"Decisions whose word has gone: {len(rows):,} (`kinword dictionaries --gone`).")
        for _, word, _, other, verdict in rows[:_CHANGES_SHOWN]:
            say(f"  {word} and {other}: {verdict}")
