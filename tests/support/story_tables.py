"""Small made-up tables, each with one trap for a news story."""

import json


def _months(first_year, values):
    return [(f"{first_year + n // 12}-{n % 12 + 1:02}", value) for n, value in enumerate(values)]


def monthly(heading, values, first_year=2021):
    return f"month,{heading}\n" + "".join(f"{m},{v}\n" for m, v in _months(first_year, values))


def jsonstat(label, dimensions, values, units, **about):
    """`dimensions` gives the labels of each, with "region" first, "contents", and "time" last."""
    described = {
        name: {"label": name, "category": {"index": labels, "label": {x: x for x in labels}}}
        for name, labels in dimensions.items()
    }
    bases = zip(dimensions["contents"], units, strict=True)
    described["contents"]["category"]["unit"] = {name: {"base": base} for name, base in bases}
    roles = {"time": ["time"], "metric": ["contents"], "geo": ["region"] * ("region" in dimensions)}
    sizes = [len(labels) for labels in dimensions.values()]
    head = {"version": "2.0", "class": "dataset", "label": label, "source": "Statistics Vinland"}
    body = {"id": list(dimensions), "size": sizes, "role": roles, "dimension": described}
    return json.dumps(head | body | {"value": values} | about)


ELECTION = """Votes cast in the council election

municipality,party,2019,2023
Holm,Harbour Party,3000,2400
Holm,Hill Party,2000,2700
Holm,Lake Party,600,600
Holm,Other parties,400,300
Nes,Harbour Party,30000,28000
Nes,Hill Party,12000,15000
Nes,Lake Party,5000,6000
Nes,Other parties,3000,1000
Vik,Harbour Party,300,250
Vik,Hill Party,200,250
Vik,Lake Party,90,80
Vik,Other parties,310,420
"""

BIRTHS = """municipality,year,number of births
Holm,2022,2
Holm,2023,7
Nes,2022,500
Nes,2023,550
Vik,2022,400
Vik,2023,440
Eid,2022,300
Eid,2023,290
Sund,2022,9000
Sund,2023,9100
Os,2022,100
Os,2023,101
"""

FIRES = jsonstat(
    "Fires",
    {
        "region": ["Holm", "Nes", "Vik", "Eid"],
        "contents": ["Fires", "Fires per 1 000 population"],
        "time": ["2023"],
    },
    [900, 2, 300, 5, 60, 8, 120, 6],
    ["fires", "per 1000"],
)

EXPORTS = """sector,year,exports (million euros)
Total,2022,1000
Total,2023,1100
Timber,2022,500
Timber,2023,590
Fish,2022,300
Fish,2023,340
Metals,2022,190
Metals,2023,150
Wool,2022,10
Wool,2023,20
"""

OUTLOOK = """Country,Subject,2022,2023,2024,2025,Estimates Start After
Estonia,Unemployment rate (%),5.6,6.4,7.5,7.0,2023
Latvia,Unemployment rate (%),6.9,6.5,6.7,6.1,2023
Lithuania,Unemployment rate (%),6.0,6.9,7.3,7.1,2023
"""

_RATES = {
    "CP-HI00": {"EE": "2.0 2.2 3.4", "LV": "1.0 1.1 1.3", "TR": "60.0 64.0 70.0", "PT": "2 2 2.1"},
    "CP-HIE": {"EE": "1.0 3.0 19.0"},
    "CP-HI03": {"EE": "4.0 3.0 -1.0"},
}
INFLATION = "unit,s_adj,indic,geo\\time\t2023M01\t2023M02\t2023M03\n" + "".join(
    f"RT12,NSA,{part},{area}\t" + values.replace(" ", "\t") + "\n"
    for part, areas in _RATES.items()
    for area, values in areas.items()
)

WEIGHTED = jsonstat(
    "Producer price index",
    {
        "group": ["Total", "Food", "Fuel", "Paper"],
        "contents": ["Producer price index", "Weights"],
        "time": ["2022", "2023"],
    },
    [100, 104.3, 1000, 1000, 100, 105, 700, 700, 100, 120, 50, 50, 100, 99.2, 250, 250],
    ["index", "per mille"],
)

GUESTS = monthly(
    "number of hotel guests",
    [
        round(base * growth)
        for growth in (1000, 1050, 1100, 1150)
        for base in (10, 11, 13, 16, 24, 40, 52, 44, 22, 15, 11, 10)
    ][:43],
)
JOBS = monthly("number of employees", [800_000 + 500 * n for n in range(19)] + [821_000])
