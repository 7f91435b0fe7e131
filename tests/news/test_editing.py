"""An edited draft keeps its editor's order and words, and the rest stays true around them."""

import random
from dataclasses import replace

import pytest

from core.errors import KinwordError
from core.news.editing import Arrangement, DraftLine, arrangement_of, edited
from core.news.number_check import unsupported_numbers
from core.news.report import Cell, Sentence
from core.news.wording.language import language
from tests.support.news_desk import planned, table_of
from tests.support.price_tables import AREAS, prices


@pytest.fixture(scope="module")
def table():
    return table_of(prices(), "prices.tsv")


@pytest.fixture
def story(table):
    return planned(table, "SE")


def rearranged(story, *paragraphs):
    return edited(story.report, Arrangement(DraftLine(), paragraphs), story.plan.outline)


def lines_of(report):
    return [line for paragraph in arrangement_of(report).paragraphs for line in paragraph]


def line_with(story, words):
    pairs = zip(lines_of(story.report), story.report.sentences, strict=True)
    return next(line for line, sentence in pairs if words in sentence.text)


def test_no_edit_changes_nothing(table):
    for area in AREAS:
        story = planned(table, area)
        assert (
            edited(story.report, arrangement_of(story.report), story.plan.outline) == story.report
        )


@pytest.mark.parametrize("seed", range(8))
def test_any_order_is_kept_and_opens_with_an_area_and_a_year(story, seed):
    lines = lines_of(story.report)
    random.Random(seed).shuffle(lines)
    report = rearranged(story, lines)
    places = {key: n for n, sentence in enumerate(report.sentences) for key in sentence.facts}
    told = [places[line.facts[-1]] for line in lines]
    assert told == sorted(told)
    first = next(report.sentences).text
    assert "2024" in first
    assert any(area.name in first for area in story.plan.outline.lead.indicator.table.areas)


def test_a_part_names_its_area_and_period_after_other_areas(story):
    lead, part, abroad = (line_with(story, w) for w in ("Eurostat", "came as", "in the EU"))
    assert rearranged(story, [lead], [part]).prose[1].startswith("The latest rise")
    assert rearranged(story, [lead, abroad], [part]).prose[1].startswith("In Sweden in December, ")


def test_a_part_names_its_base_after_a_move_the_other_way(table):
    story = planned(table, "DK")
    lead, on_the_year, *_ = lines_of(story.report)
    report = rearranged(story, [lead], [on_the_year, line_with(story, "came as")])
    assert report.paragraphs[1][1].text.startswith("Compared with November, the ")


@pytest.mark.parametrize(
    ("words", "names_its_area"), [("Inflation rose.", False), ("Unlike in Finland, it rose.", True)]
)
def test_the_next_sentence_leans_only_on_a_rewrite_that_keeps_to_its_area(
    story, words, names_its_area
):
    lead, second, *_ = lines_of(story.report)
    mine, following = rearranged(
        story, [replace(lead, text=words, is_typed=True), second]
    ).sentences
    assert (mine.text, mine.cells) == (words, next(story.report.sentences).cells)
    assert ("Sweden" in following.text) == names_its_area


def test_a_fact_is_told_once_and_the_headline_follows_the_lead(story):
    lead, part = line_with(story, "Eurostat"), line_with(story, "came as")
    report = rearranged(story, [part, lead], [part])
    assert [sentence.facts for sentence in report.sentences] == [part.facts, lead.facts]
    assert report.headline != story.report.headline


def test_a_sentence_whose_facts_are_gone_is_kept_word_for_word(story):
    old = Sentence("It also fell.", (), facts=("gone-rank",))
    set_up = replace(old, text="It was 3%.")
    earlier = replace(story.report, paragraphs=((set_up, old), *story.report.paragraphs))
    report = edited(earlier, arrangement_of(earlier), story.plan.outline)
    assert report.paragraphs[0] == tuple(replace(s, is_frozen=True) for s in (set_up, old))


@pytest.mark.parametrize("text", [" \n", "word " * 500])
def test_an_empty_or_endless_draft_is_refused(story, text):
    with pytest.raises(KinwordError, match=r"at least one sentence|Shorten it"):
        rearranged(story, [DraftLine((), text)])


@pytest.mark.parametrize(
    ("text", "unsupported"),
    [
        ("Up 2.5% to 1,234,567 in 2024, the third rise.", []),
        ("1.2 million, 1.23m or 1,200,000, up 2.46%, says EU27 on COVID-19.", []),
        ("Up 2.6% to 1.3 million or 1,000,000.", ["2.6", "1.3 million", "1,000,000"]),
        ("Down -2.5% in 2020, the Fourth time, by 100%.", ["-2.5", "2020", "100", "Fourth"]),
        ("Oby had 777.", []),
        ("There were 777.", ["777"]),
    ],
)
def test_numbers_are_checked_as_they_are_rounded(text, unsupported):
    table = table_of("town,year,population\nAby,2024,1234567\nOby,2024,777\n")
    cells = (Cell(a, "2024", "population", v) for a, v in (("Aby", 1234567), ("Oby", 777)))
    working = ("Aby, 2024: 100 × (1,234,567 / 1,204,900 − 1) = 2.4622.",)
    source = Sentence("It rose 2.5%, the third rise in a row.", tuple(cells), working)
    assert unsupported_numbers(text, [source], table, language()) == unsupported
