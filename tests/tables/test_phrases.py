"""Labels that no rule was written for, as subjects and as categories."""

import pytest

from core.tables.labels.categories import Siblings, breakdown_name
from core.tables.labels.english import is_english
from core.tables.labels.phrases import as_subject, looks_plural, shortened, without_shouting
from tests.support.news_desk import body, planned


@pytest.mark.parametrize(
    ("label", "subject"),
    [
        ("Livestock Estimates on 1 March", "livestock"),
        ("Ferry freight data (annual averages)*", "ferry freight"),
        ("Timber felled, gross", "gross timber felled"),
        ("Loans, excluding mortgages and leases", "loans excluding mortgages and leases"),
        ("Waiting time - knee operations", "waiting time for knee operations"),
        ("Rent (furnished rooms in the centre)", "rent for furnished rooms in the centre"),
        ("Yield (first harvest)", "yield (first harvest)"),
        ("Hay, straw and silage", "hay, straw and silage"),
        ("Loans To Irish Farms (LIF)", "loans to Irish farms"),
        ("Permits granted in New Brunswick", "permits granted in New Brunswick"),
        ("Fines recorded in acordance with law", "fines recorded in accordance with law"),
    ],
)
def test_a_label_is_a_subject_without_its_asides(label, subject):
    assert as_subject(label) == subject


@pytest.mark.parametrize(
    ("phrase", "is_plural"),
    [
        ("building permits", True),
        ("children placed in care", True),
        ("boats sailing abroad", True),
        ("excess of arrivals", False),
        ("gas", False),
        ("sales tax on books", False),
    ],
)
def test_the_head_noun_decides_the_number(phrase, is_plural):
    assert looks_plural(phrase) == is_plural


@pytest.mark.parametrize(
    ("heading", "labels", "names"),
    [
        ("Vessel", "Fishing boats|Ferries", "fishing boats|ferries"),
        ("Habit", "Cycles to work daily|Never", "“Cycles to work daily”|“Never”"),
        ("Owner", "Housing company|Church", "“Housing company”|“Church”"),
        ("Market", "Home market|Nordic market", "the home market|the Nordic market"),
        ("Port", "New Orleans|Port Of Spain|Oslo", "New Orleans|Port Of Spain|Oslo"),
        ("Has a garden", "Yes|No", "“Yes”|“No”"),
        ("Garden", "Yes|No", "“Garden: Yes”|“Garden: No”"),
        ("Crop", "Crop: Oats|Crop: Peas", "oats|peas"),
        ("Use", "Ferries total, fuels|Ferries total, wages", "fuels|wages"),
        ("Laji", "Lohi ja taimen|Silakka|Made", "“Lohi ja taimen”|“Silakka”|“Made”"),
    ],
)
def test_a_category_is_a_noun_phrase_or_is_quoted(heading, labels, names):
    siblings = Siblings(labels.split("|"), heading, "Costs of ferries", name_things=False)
    assert "|".join(map(siblings.name, siblings.labels)) == names


def test_only_a_noun_phrase_names_a_breakdown():
    headings = "Type of Vessel", "column 2", "vess_typ", "Aluksen tyyppi"
    assert list(map(breakdown_name, headings)) == ["type of vessel", "", "", ""]


def test_capitals_are_calmed_but_abbreviations_are_not():
    assert without_shouting("FREIGHT IN THE EU, NATO") == "Freight In The EU, NATO"
    assert without_shouting("AIDS and HIV") == "AIDS and HIV"


def test_a_slip_is_english_and_a_foreign_phrase_is_not():
    assert is_english("Arrivals ocurring") and is_english("Outflows")
    assert not is_english("Matkustajat satamissa") and not is_english("Entrées payées")


@pytest.mark.parametrize(
    ("subject", "short"),
    [
        ("the cost index for road building", "the index"),
        ("production of peat in small bogs", "production of peat"),
        ("average hourly pay for bus drivers", "average hourly pay"),
        ("trade except of used cars", "trade except of used cars"),
        ("new cabin prices (plot and building)", "new cabin prices"),
        ("spending on schools per pupil", "spending on schools per pupil"),
    ],
)
def test_a_second_mention_is_shorter_but_measures_the_same(subject, short):
    assert shortened(subject) == short


def test_labels_that_name_nothing_are_categories_of_the_title(read):
    table = read("Applications|year,Approved,Rejected|2021,700,90|2022,800,95").table
    assert table.series[1].subject == "the number of applications in the category “Rejected”"


def test_a_place_is_no_measure(read):
    assert read("year,Manitoba|2021,5.5|2022,6.5").table.doubts[0].key == "subject"


def test_of_two_parts_neither_is_the_largest(read):
    rows = "Total,1000,1300|Rented out,400,600|Lived in by the owner,600,700"
    text = body(planned(read(f"Dwellings|tenure,2021,2022|{rows}").table).report)
    assert "By tenure, the latest rise came mainly from the category “Rented out”, up 200" in text
    assert "The rest came from the category “Lived in by the owner”, up 100 to 700." in text


def test_siblings_are_ranked_together_whatever_frames_their_names_take(read):
    rows = "Ferries,900|Laid up,500|Tugs,300|Not registered,200"
    text = body(planned(read(f"Sales|vessel,2022|{rows}").table).report)
    assert "the highest figure among the four categories compared" in text


def test_a_denominator_is_said_once(read):
    (one,) = read("year,Rent per square metre (EUR/m2)|2021,14.5").table.series
    assert (one.subject, one.unit.name) == ("rent per square metre", "euros")
