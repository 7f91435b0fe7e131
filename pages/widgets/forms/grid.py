"""A paradigm as a table. Predictions are told from known forms by marks, not only by colour."""

from collections.abc import Sequence
from html import escape

from core.forms.layout import NUMBERS, number_of, row_of
from core.forms.tags import Tags, inflection_of, split_tags
from kinword.forms.paradigms import Filled, Status

_STYLE = """<style>
.paradigm { border-collapse: collapse; min-width: 60%; }
.paradigm :is(th, td) {
  padding: 4px 12px; text-align: left; border-bottom: 1px solid rgb(128 128 128 / .25);
}
.paradigm th, .paradigm small { font-size: .8em; font-weight: normal; opacity: .75; }
.paradigm :is(.known, .corrected) span { font-weight: 600; }
.paradigm .doubtful { background: rgb(240 170 30 / .16); }
</style>"""


def grid_html(cells: Sequence[Filled]) -> str:
    rows: dict[Tags, dict[str, Filled]] = {}
    for cell in cells:
        rows.setdefault(row_of(cell.line.tags), {})[number_of(cell.line.tags)] = cell
    numbers = [n for n in NUMBERS if any(n in row for row in rows.values())] or [""]
    head = "".join(f'<th scope="col">{number}</th>' for number in ("", *numbers))
    body = "".join(_row(tags, row, numbers) for tags, row in rows.items())
    table = f'<table class="paradigm"><tr>{head}</tr>{body}</table>'
    return f'{_STYLE}<div style="overflow-x:auto">{table}</div>'


def _row(tags: Tags, row: dict[str, Filled], numbers: Sequence[str]) -> str:
    written = split_tags(next(iter(row.values())).line.tags_text)
    name = (
        f'<th scope="row">{escape(" ".join(t for t in written if t in inflection_of(tags)))}</th>'
    )
    numberless = f"<tr>{name}{_cell(row[''], len(numbers))}</tr>" if "" in row else ""
    numbered = "".join(_cell(row[number], 1) for number in numbers if number and number in row)
    return numberless + (f"<tr>{name}{numbered}</tr>" if numbered else "")


def _cell(cell: Filled, width: int) -> str:
    form, others = cell.line.form, [other.form for other in cell.others]
    if cell.status is Status.DOUBTFUL:
        text, note = (
            f"*{form} ?",
            f"{cell.probability:.0%}" + "".join(f", or *{f}" for f in others[:1]),
        )
    elif cell.status is Status.PREDICTED:
        text, note = f"*{form}", f"{cell.probability:.0%}"
    else:
        text, note = " ~ ".join([form, *others]), cell.author and f"corrected by {cell.author}"
    content = f"<span>{escape(text)}</span> <small>{escape(note)}</small>"
    return f'<td class="{cell.status}" colspan="{width}">{content}</td>'
