import pytest

from core.errors import KinwordError
from core.progress import finish
from core.tables.reading import read_table
from kinword.tables.eurostat import Query, download
from tests.support.eurostat_mock import mock_eurostat, prices


@pytest.fixture
def eurostat(monkeypatch):
    with mock_eurostat(monkeypatch) as server:
        yield server


def test_a_data_set_by_its_code(eurostat):
    eurostat.answer = 200, prices(1.5, 1.7)
    query = Query.typed(" PRC_HICP_MINR ", since="2026M01", filters="geo = fi, se, unit=RCH_A")
    table = read_table(finish(download(Query.at(query.address)))).table
    assert eurostat.paths == [
        "/statistics/1.0/data/prc_hicp_minr?format=JSON&lang=EN"
        "&geo=FI&geo=SE&unit=RCH_A&sinceTimePeriod=2026-01"
    ]
    assert table.source == "Eurostat (prc_hicp_minr)"
    assert [(o.series.subject, o.value) for o in table][-1] == ("consumer prices", 1.7)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((404, {}), "no data set abc"),
        ((400, {}), "did not accept the filters"),
        ((400, {"error": [{"status": 400, "id": 100}]}), "no figures"),
        ((413, {}), "later year"),
        ((200, {"warning": {"status": 413}}), "later year"),
        ((200, prices()), "no figures"),
        ((200, "<html>Down for maintenance"), "not a table"),
        ((503, ""), "status 503"),
    ],
)
def test_each_refusal_has_its_remedy(eurostat, answer, message):
    eurostat.answer = answer
    with pytest.raises(KinwordError, match=message):
        finish(download(Query("abc")))


def test_an_answer_that_is_being_prepared_is_asked_for_again(eurostat, monkeypatch):
    monkeypatch.setattr("kinword.tables.eurostat._PAUSES_SECONDS", (0, 0))
    later = {"status": 413, "label": "ASYNCHRONOUS_RESPONSE. Try again later."}
    eurostat.first = [(413, {"error": [later]}), (200, {"warning": later})]
    eurostat.answer = 200, prices(1.5)
    assert len(read_table(finish(download(Query("abc")))).table.observations) == 1
    eurostat.answer = 200, {"warning": later}
    with pytest.raises(KinwordError, match="still preparing"):
        finish(download(Query("abc")))


def test_a_connection_that_breaks(eurostat):
    eurostat.verify_request = lambda *_: False
    with pytest.raises(KinwordError, match="cannot be reached"):
        finish(download(Query("abc")))


@pytest.mark.parametrize(
    "typed", [{"code": "a/b"}, {"code": "a", "since": "soon"}, {"code": "a", "filters": "FI"}]
)
def test_a_mistyped_query_is_refused(typed):
    with pytest.raises(KinwordError, match="is not a"):
        Query.typed(**typed)
