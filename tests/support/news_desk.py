"""Short ways to a table, a report and an ordering model, for the news tests."""

import numpy as np

from core.io.files import File
from core.news.brief import Brief
from core.news.lessons import DraftOrigin
from core.news.planners.plan import arranged
from core.news.planners.pool import angle_of
from core.news.wording.language import language
from core.news.writing import write
from core.tables.reading import read_table
from kinword.news.drafts import save_draft
from kinword.news.reports import outline_of, plan_and_write, planner_named


class LongestFirst:
    """An ordering model that needs no encoder."""

    def __init__(self):
        self.asked = []

    def order(self, sentences):
        return sorted(range(len(sentences)), key=lambda n: -len(sentences[n]))

    def precedence(self, sentences):
        self.asked.append(list(sentences))
        lengths = np.array([len(sentence) for sentence in sentences], np.float32)
        return 1 / (1 + np.exp((lengths - lengths[:, None]) / 20))


def table_of(text, name="table.csv"):
    return read_table(File(name, text.encode())).table


def planned(table, focus=None, planner="heuristic", **options):
    outline = outline_of(table, Brief(focus, **options))
    return plan_and_write(outline, planner_named(planner, LongestFirst()))


def worded(outline, story):
    return write(arranged(outline, story, "neural"), language())


def body(report):
    return " ".join(sentence.text for sentence in report.sentences)


def draft(store, version_id, outline, *, without=None):
    """Save the shipped planner's story as a draft, less the facts of one angle."""
    plan = planner_named("neural").plan(outline)
    story = [
        [each.fact.id for each in paragraph if angle_of(each.fact, outline.lead) is not without]
        for paragraph in plan.paragraphs
    ]
    origin = DraftOrigin(version_id, outline.brief)
    return save_draft(store, version_id, "Aino", worded(outline, story), origin)
