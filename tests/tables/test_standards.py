"""What the PX, SDMX-CSV and JSON-stat standards allow, beyond the usual file."""

import json

import pytest

from core.errors import KinwordError
from core.io.files import File
from tests.support.eurostat_mock import prices

SDMX = "STRUCTURE,STRUCTURE_ID,ACTION,REF_AREA,TIME_PERIOD,OBS_VALUE"


def px(rest, towns=("Inari", "Kemi"), times=("2020", "2021"), encoding="utf-8"):
    text = (
        f'CODEPAGE="{encoding}";\nSTUB="town";\nHEADING="time";\n'
        f'VALUES("town")="{towns[0]}","{towns[1]}";\nVALUES("time")="{times[0]}","{times[1]}";\n'
    )
    return File("t.px", (text + rest).encode(encoding))


def sdmx(columns, *rows):
    return "|".join([SDMX + columns, *(f"dataflow,A:B(1.0),{row}" for row in rows)])


@pytest.mark.parametrize(
    ("town", "encoding"),
    [
        ("Łódź", "windows-1250"),
        ("Šiauliai", "windows-1257"),
        ("Šaľa", "iso-8859-2"),
        ("Охрид", "windows-1251"),
    ],
)
def test_px_names_its_code_page(read, town, encoding):
    table = read(px("DATA=1 2 3 4;", (town, "B"), encoding=encoding)).table
    assert table.areas[0].name == town


def test_px_with_old_mac_line_ends(figures):
    file = px("DATA=1 2 3 4;")
    assert figures(File("t.px", file.data.replace(b"\n", b"\r"))) == figures(file)


def test_px_with_an_unknown_code_page(read):
    with pytest.raises(KinwordError, match="not an encoding"):
        read(File("t.px", px("DATA=1 2 3 4;").data.replace(b"utf-8", b"base64")))


def test_px_rows_left_out_and_dashes_are_zeros(figures):
    file = px('KEYS("town")=VALUES;\nDATA=\n"Kemi","-" "..";')
    assert figures(file) == {"Inari 2020 0", "Inari 2021 0", "Kemi 2020 0"}


@pytest.mark.parametrize("times", [("20204", "20211"), ("autumn", "winter")])
@pytest.mark.parametrize(
    "timeval", ['TLIST(Q1, "20204"-"20211")', 'TLIST(Q1,"20204-20211")', "TLIST(Q1),20204,20211"]
)
def test_px_periods_as_a_range_or_unquoted(read, times, timeval):
    table = read(px(f'TIMEVAL("time")={timeval};\nDATA=1;2;3;4;', times=times)).table
    assert list(map(str, table.periods)) == ["2020-Q4", "2021-Q1"]


def test_px_attributes_are_flags(figures):
    attributes = (
        'ATTRIBUTE-ID="ObsStatus","ObsConf";ATTRIBUTES="A","F";ATTRIBUTES("Kemi","2021")="E","F";'
    )
    assert figures(px(attributes + "DATA=1 2 3 4;")) == {
        "Inari 2020 1",
        "Inari 2021 2",
        "Kemi 2020 3",
        "Kemi 2021 4 e",
    }


@pytest.mark.parametrize(
    ("powers", "scale", "values"),
    [((9, 6), 10**6, [1100, 7]), (("12.0", 12), 10**12, [1.1, 7]), ((2, -1), 1, [110, 0.7])],
)
def test_sdmx_multipliers_make_one_series(read, powers, scale, values):
    table = read(sdmx(",UNIT_MULT", f"I,FI,2020,1.1,{powers[0]}", f"I,NO,2020,7,{powers[1]}")).table
    assert ([s.unit.scale for s in table.series], [o.value for o in table]) == ([scale], values)


def test_sdmx_actions_replace_and_delete(read):
    rows = "I,FI,2020,1", "R,FI,2020,2", "D,FI,2021,3", "I,NO,2020,4", "D,NO,,", "A,NO,2021,5"
    reading = read(sdmx("", *rows))
    assert [observation.value for observation in reading.table] == [2, 5]
    assert "replaces them: 4" in str(reading.problems[0])


def test_sdmx_deleting_an_attribute_leaves_the_observation(figures):
    rows = "I,FI,2020,1,P", "I,FI,2021,2,P", "I,FI,2022,3,P", "D,FI,2020,,-", "D,FI,2022,-,-"
    assert figures(sdmx(",OBS_STATUS", *rows)) == {"FI 2020 1", "FI 2021 2 p"}


def test_sdmx_dimensions_may_follow_the_value(read):
    reading = read(sdmx(",COMMENT,SEX,BASE", "I,FI,2020,1,a,F,x", "I,FI,2020,2,b,M,x"))
    assert [series.id for series in reading.table.series] == ["F", "M"]
    assert "not read: COMMENT, BASE" in str(reading.problems[0])


def test_sdmx_confidential_values(figures):
    text = sdmx(",CONF_STATUS", "I,FI,2020,1,F", "I,FI,2021,,C", "I,NO,2021,2,")
    assert figures(text) == {"FI 2020 1", "FI 2021 @C", "NO 2021 2"}


def test_jsonstat_with_many_flags_on_one_value(figures):
    document = prices(1.5) | {"status": {"0": "bdefp"}}
    assert figures(File("t.json", json.dumps(document).encode())) == {"FI 2026-01 1.5 bdefp"}
