"""Does the planner learn an editor's taste? `python -m benchmarks.quality.editors`

Three simulated editors each edit 15 of the shipped planner's drafts, in a real store, and the
worker's job fine-tunes it. Edits are then counted on 30 drafts for other areas or periods.
"""

import random
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import typer

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.check_reports import answered
from core.errors import KinwordError
from core.io.files import File
from core.news.brief import Brief
from core.news.facts.fact import Fact, PartMove, Rank, Value, Versus
from core.news.lessons import DraftOrigin
from core.news.planners.edits import edits
from core.news.planners.outline import Outline
from core.news.planners.plan import Plan
from core.news.planners.pool import Angle, angle_of
from core.news.report import Story
from db.store import Store
from kinword.home import data_folder
from kinword.news.drafts import save_draft
from kinword.news.fine_tuning import PlannerJob, learned, planner_in_use
from kinword.news.reports import outline_of, planner_named
from kinword.tables import editions
from tests.support.news_desk import worded

EDITED, UNSEEN = 15, 30
TABLES = (
    "eurostat-2021/cphi.gz",
    "eurostat-tsv-new/unemployment.tsv",
    "agency-tables/ssb-house-prices.json",
    "agency-tables/ssb-bankruptcies-by-industry.json",
    "agency-tables/annual-co2-emissions-per-country.csv",
)
_Paragraphs = list[list[Fact]]


def wire_editor(offered: _Paragraphs, outline: Outline) -> _Paragraphs:
    """One short paragraph: the main figure, and the aggregate to compare it with."""
    main = [fact for fact in offered[0] if fact.figure == outline.lead]
    compared = [fact for fact in _pool(outline) if isinstance(fact.detail, Versus)]
    return [main + [fact for fact in compared if fact.other and fact.other.area.is_aggregate]]


def foreign_editor(offered: _Paragraphs, outline: Outline) -> _Paragraphs:
    """All that there is on other areas comes second, and the longer view goes."""
    abroad = [fact for fact in _pool(outline) if angle_of(fact, outline.lead) is Angle.ABROAD]
    abroad.sort(key=lambda fact: (fact.figure != outline.lead, isinstance(fact.detail, Rank)))
    first, *rest = _without(offered, outline, Angle.ABROAD, Angle.CONTEXT)
    return [first, abroad[: outline.brief.length], *rest]


def sober_editor(offered: _Paragraphs, outline: Outline) -> _Paragraphs:
    """No superlative, nothing abroad and two parts at most. The longer view ends the lead."""

    def is_plain(fact: Fact) -> bool:
        is_minor = isinstance(fact.detail, PartMove) and (fact.is_offset or fact.detail.place > 2)
        return isinstance(fact.detail, Value) or not (fact.is_remark or is_minor)

    first, *rest = _without(offered, outline, Angle.ABROAD, Angle.CONTEXT)
    longer = [fact for fact in _pool(outline) if angle_of(fact, outline.lead) is Angle.CONTEXT]
    return [list(filter(is_plain, paragraph)) for paragraph in (first + longer, *rest)]


EDITORS = {"Wire": wire_editor, "Foreign desk": foreign_editor, "Sober": sober_editor}
Editor = Callable[[_Paragraphs, Outline], _Paragraphs]


def _pool(outline: Outline) -> list[Fact]:
    return [each.fact for each in outline.pool.values()]


def _without(offered: _Paragraphs, outline: Outline, *angles: Angle) -> _Paragraphs:
    return [[f for f in each if angle_of(f, outline.lead) not in angles] for each in offered]


def wanted(editor: Editor, shipped: Plan) -> Story:
    """The editor's story for a brief. It is the same whichever planner is then measured by it."""
    offered = [[choice.fact for choice in paragraph] for paragraph in shipped.paragraphs]
    return tuple(tuple(f.id for f in each) for each in editor(offered, shipped.outline) if each)


def drawn_briefs(store: Store, seed: int) -> list[tuple[int, Outline]]:
    """Each with its table's version. The tables take turns."""
    versions = [_kept(store, data_folder() / name) for name in TABLES]
    tables = [editions.load_version(store, version_id) for version_id in versions]
    dice, found = random.Random(seed), dict[object, tuple[int, Outline]]()
    while len(found) < EDITED + UNSEEN:
        turn = len(found) % len(TABLES)
        table = tables[turn]
        brief = Brief(dice.choice(table.areas).code, dice.choice(table.periods[-24:]))
        try:
            outline = outline_of(table, brief)
        except KinwordError:
            continue
        found.setdefault(outline.lead, (versions[turn], outline))
    return list(found.values())


def _kept(store: Store, path: Path) -> int:
    file = File.read(path)
    return editions.save(store, editions.TableEdition(file), answered(path)).version_id


def simulate(store: Store, editor: Editor, seed: int) -> Sequence[str]:
    shipped = planner_named("neural")
    briefs = drawn_briefs(store, seed)
    for version_id, outline in briefs[:EDITED]:
        plan = shipped.plan(outline)
        report = worded(outline, wanted(editor, plan))
        origin = DraftOrigin(version_id, outline.brief)
        save_draft(store, version_id, "Editor", report, origin)
    start = time.process_time()
    PlannerJob().run_now(store)
    seconds, tuned = time.process_time() - start, planner_in_use(store)
    plans = [shipped.plan(outline) for _, outline in briefs[EDITED:]]
    before = fmean(edits(plan, wanted(editor, plan)) for plan in plans)
    after = fmean(edits(tuned.plan(plan.outline), wanted(editor, plan)) for plan in plans)
    figures = f"{before:.1f}", f"{after:.1f}", f"{after / before:.0%}", f"{seconds:.1f}"
    return *figures, " ".join(learned(store))


def main(seed: int = 0) -> None:
    print_header("Editor", "Edits before", "After", "Share", "Run, CPU s", "What Compare says")
    for name, editor in EDITORS.items():
        with tempfile.TemporaryDirectory() as home:
            store = Store.open(Path(home))
            print_row(name, *simulate(store, editor, seed))
            store.close()


if __name__ == "__main__":
    typer.run(main)
