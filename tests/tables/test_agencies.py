import gzip
import json
from contextlib import suppress

import pytest

from core.errors import KinwordError
from core.io.files import File
from core.tables.flags import Flag, meaning
from core.tables.listing import observation_rows
from tests.support.damage import damaged

OLD_TSV = "unit,indic,geo\\time\t2020M05 \t2020M04 |"
OLD_TSV += "RT1,CP-HI06,EL\t7.1 bu\t: |RT1,CP-HI06,UK\t1.234 \t: @C"
NEW_TSV = "unit,indic,geo\\TIME_PERIOD\t2020-04\t2020-05|"
NEW_TSV += "RT1,CP-HI06,EL\t:\t7.1 bu|RT1,CP-HI06,UK\t: @C\t1.234"
PX = """CHARSET="ANSI";LANGUAGE="fi";LANGUAGES="fi","en";
TITLE="Väestö; alueittain";TITLE[en]="Popu"
"lation by area";
STUB="Alue";STUB[en]="Area";HEADING="Aika";HEADING[en]="Time";
VALUES("Alue")="KOKO MAA","Inari";VALUES[en]("Area")="WHOLE COUNTRY","Inari";
CODES[en]("Area")="SSS","KU148";
VALUES("Aika")="I/20","II/20";VALUES[en]("Time")="I/20","II/20";
TIMEVAL[en]("Time")=TLIST(Q1),"20201","20202";
SOURCE="Tilastokeskus";
"""


def json_file(document):
    return File("table.json", json.dumps(document).encode())


def dataset(**fields):
    geo = {"index": {"SE": 1, "FI": 0}, "label": {"SE": "Sweden", "FI": "Finland"}}
    time = {"index": ["2021", "2020"]}
    dimensions = {"geo": {"category": geo}, "time": {"category": time}}
    return {"id": ["geo", "time"], "size": [2, 2], "dimension": dimensions} | fields


def test_old_new_and_gzipped_tsv_are_the_same_table(read):
    packed = File("table.gz", gzip.compress(OLD_TSV.replace("|", "\n").encode()))
    for content in (OLD_TSV, NEW_TSV, packed):
        assert list(observation_rows(read(content).table)) == [
            ("EL", "2020-05", "RT1,CP-HI06", "7.1", "bu"),
            ("UK", "2020-05", "RT1,CP-HI06", "1.234", ""),
        ]


def test_a_missing_value_keeps_its_flag_where_its_period_has_values(figures):
    assert "SE 2020 @C" in figures("geo\\time\t2020\t2021|FI\t1\t2|SE\t: @C\t3")


def test_a_grid_holds_values_and_the_meaning_of_flags(read):
    table = read("geo\\time\t2020\t2022|FI\t1 bp\t:|SE\t2\t3").table
    grid = table.grid(table.series[0])
    assert list(map(str, grid.periods)) == ["2020", "2022"]
    assert str(grid.values.tolist()) == "[[1.0, nan], [2.0, 3.0]]"
    assert grid.flags[0, 0] == Flag.BREAK | Flag.PROVISIONAL == meaning("bp")


@pytest.mark.parametrize(
    "text",
    [
        "DATAFLOW,LAST UPDATE,unit,coicop,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG,CONF_STATUS"
        "|ESTAT:PRC_HICP_MANR(1.0),03/06/25 11:00:00,RCH_A,CP06,FI,2024-05,2.4,p,",
        "DATAFLOW,unit,coicop,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG"
        "|ESTAT:PRC_HICP_MANR(1.0),Annual rate of change,Health,Finland,2024-05,2.4,p",
        "DATAFLOW,unit,coicop,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG"
        "|ESTAT:PRC_HICP_MANR(1.0),RCH_A:Annual rate of change,"
        "CP06:Health,FI:Finland,2024-05,2.4,p",
        "STRUCTURE,STRUCTURE_ID,STRUCTURE_NAME,unit,Unit,coicop,Item,geo,Place,TIME_PERIOD,Time,"
        "OBS_VALUE,Value,OBS_STATUS,Status|dataflow,ESTAT:PRC_HICP_MANR(1.0),HICP,RCH_A,"
        "Annual rate of change,CP06,Health,FI,Finland,2024-05,,2.4,,P,provisional",
    ],
    ids=["codes", "labels", "both", "version 2"],
)
def test_sdmx_gives_the_same_names_from_codes_or_labels(read, text):
    table = read(text).table
    (seen,) = table
    assert (seen.area.name, str(seen.period), seen.value) == ("Finland", "2024-05", 2.4)
    assert (seen.series.subject, seen.series.measure) == ("health prices", "growth on the year")
    assert (seen.flags, table.source) == ("p", "Eurostat (prc_hicp_manr)")


def test_sdmx_attributes_scale_a_series_without_splitting_it(read):
    header = "REF_AREA,TIME_PERIOD,OBS_VALUE,OBS_STATUS,COMMENT,UNIT_MULT,UNIT_MEASURE"
    table = read(f"{header}|FIN,2020,5,A,old,6,EUR|FIN,2021,6,E,new,6,EUR").table
    (series,) = table.series
    assert (series.unit.name, series.unit.scale) == ("euros", 10**6)
    assert [observation.flags for observation in table] == ["", "e"]


def test_jsonstat_with_an_unsorted_index_and_sparse_values(figures):
    document = dataset(value={"3": 4.0, "0": 1.234}, status={"0": "p", "1": ":"})
    assert figures(json_file(document)) == {"FI 2021 1.234 p", "SE 2020 4"}


def test_jsonstat_1_with_no_status(figures):
    document = dataset(value=[1, None, 3, 4])
    document["dimension"] |= {key: document.pop(key) for key in ("id", "size")}
    assert figures(json_file({"dataset": document})) == {"FI 2021 1", "SE 2021 3", "SE 2020 4"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (json.dumps(dataset(value=[1, 2, 3])), "do not agree"),
        (json.dumps(dataset(value={"9": 1})), "do not agree"),
        (json.dumps(dataset(value=[1, 2, 3, 4]))[:-9], "cut short"),
        ('[{"year": 2020}]', "no JSON-stat data set"),
        ("[" * 100_000, "levels of nesting"),
    ],
    ids=["too few", "out of range", "cut short", "other JSON", "nested"],
)
def test_faulty_json_names_the_cause(read, data, cause):
    with pytest.raises(KinwordError, match=cause):
        read(File("table.json", data.encode()))


def test_px_is_read_in_english_where_it_has_that(read, figures):
    file = File("table.px", (PX + 'DATA=\n10 ".."\n1.5 2;').encode("cp1252"))
    table = read(file).table
    assert figures(file) == {"SSS 2020-Q1 10", "KU148 2020-Q1 1.5", "KU148 2020-Q2 2"}
    assert (table.title, table.source) == ("Population by area", "Statistics Finland")
    assert [(a.name, a.is_aggregate) for a in table.areas] == [
        ("Finland", True),
        ("Inari", False),
    ]


def test_px_that_is_cut_short(read):
    with pytest.raises(KinwordError, match="3 cells under DATA, which do not fit the 4"):
        read(File("table.px", (PX + "DATA=\n1 2 3").encode()))


def test_an_ons_time_series_has_keys_in_place_of_a_header(read, figures):
    text = "Title,Unemployment rate|CDID,MGSX|Unit,%|Release date,15-01-2025|2023,4|2024 NOV,4.4"
    assert figures(text) == {"2023 4", "2024-11 4.4"}
    assert {series.subject for series in read(text).table.series} == {"the unemployment rate"}


def test_pxwebs_csv_in_finnish_gets_english_names(read):
    title = "Kuluttajahintaindeksi (2015=100) muuttujina Kuukausi, Hyödyke ja Tiedot"
    rows = "2024M01;0 YHTEENSÄ;3,3|2024M01;06 TERVEYS;2"
    found = read(f'"{title}"||Kuukausi;Hyödyke;Vuosimuutos (%)|{rows}').table.series
    assert [series.subject for series in found] == ["consumer prices", "health prices"]
    assert {series.measure for series in found} == {"growth on the year"}


def test_eurostats_workbook_has_a_sheet_for_each_series(read, workbook):
    def sheet(sex, value):
        return [
            ["Data extracted on 06/01/2025 from [ESTAT]"],
            ["Dataset:", "Unemployment by sex and age [une_rt_m__custom_1]"],
            [],
            ["Unit of measure", None, "Percentage of population in the labour force"],
            ["Sex", None, sex],
            [],
            ["TIME", "2024-09", None, "2024-10", None],
            ["GEO (Labels)"],
            ["Finland", value, "p", ":", None],
            [],
            ["Special value"],
            [":", "not available"],
        ]

    table = read(workbook({"Sheet 1": sheet("Total", 8.6), "Sheet 2": sheet("Females", 7.9)})).table
    assert table.source == "Eurostat (une_rt_m)"
    assert [(o.area.name, o.series.subject, o.value, o.flags) for o in table] == [
        ("Finland", "the unemployment rate", 8.6, "p"),
        ("Finland", "the unemployment rate among women", 7.9, "p"),
    ]


SAMPLES = {
    "table.tsv": OLD_TSV.replace("|", "\n"),
    "table.px": PX + 'DATA=\n10 ".."\n1.5 2;',
    "keyed.px": PX + 'KEYS[en]("Area")=CODES;\nDATA=\n"KU148",1 2\n;',
    "table.json": json.dumps(dataset(value={"3": 4.5, "0": 1}, status=["p"], label="Rents")),
    "sdmx.csv": "DATAFLOW,unit,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\n"
    "ESTAT:X(1.0),RCH_A:Rate,FI:Finland,2024-05,2.4,p\nESTAT:X(1.0),I15:Index,SE:Sweden,2024,3,",
    "wide.csv": "Rents, %\n\nCountry;2022;;2023*;\n;Men;Women;Men;Women\nNorth\n"
    "Finland¹;1,5;2;3 p;..\nTotal;1 234;5;6;7\n\nSource: us\nYear;x\n2020;1",
    "long.csv": "Code,Town,Age,Year,Month,Day,Value,Status\n"
    "1,Oulu,15-64,2024,1,31,5,p\n2,Kemi,65+,2023,2,1,6,\n",
    "dates.csv": "date,Finland,Sweden\n31/01/2024,1,2\n2024-W09,3,4\nQ1 24,5,6\n2019/20,7,8",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_a_table_or_a_message(read, name):
    for data in damaged(SAMPLES[name].encode(), 100):
        with suppress(KinwordError):
            assert "".join(map("".join, observation_rows(read(File(name, data)).table))).encode()
