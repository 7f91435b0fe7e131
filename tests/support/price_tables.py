"""Small made-up tables in Eurostat's TSV layout, with ties, gaps, breaks and flags."""

import numpy as np

AREAS = ("EU27_2020", "DK", "EE", "EL", "FI", "NL", "SE", "UK", "US")
MONTHS = [f"{year}-{month:02}" for year in range(2020, 2025) for month in range(1, 13)]


def prices(units=("HICP2015", "RT1", "RT12")):
    random = np.random.default_rng(1)
    rows = {}
    for category in ("CP-HI00", "CP-HI06", "CP-HI07", "CP-HI01", "CP-HIFU"):
        for area in AREAS:
            drift = np.repeat(random.normal(0.1, 0.35, 8), 9)
            index = (100 * np.cumprod(1 + (drift + random.normal(0, 0.3, 72)) / 100)).round(2)
            series = {
                "HICP2015": [f"{value:.2f}" for value in index[12:]],
                "RT1": [f"{value:.1f}" for value in 100 * (index[12:] / index[11:-1] - 1)],
                "RT12": [f"{value:.1f}" for value in 100 * (index[12:] / index[:-12] - 1)],
            }
            rows |= {f"M,{unit},NSA,{category},{area}": series[unit] for unit in units}
    return _tsv("freq,unit,s_adj,indic,geo", rows)


def unemployment():
    random = np.random.default_rng(2)
    rows = {}
    for sex in "TFM":
        for area in AREAS:
            rates = random.uniform(6, 9) + np.cumsum(random.normal(0, 0.15, len(MONTHS)))
            size = random.uniform(20, 300) * (10 if area.startswith("EU") else 1)
            rows[f"M,SA,TOTAL,PC_ACT,{sex},{area}"] = [f"{rate:.1f}" for rate in rates]
            rows[f"M,SA,TOTAL,THS_PER,{sex},{area}"] = [f"{rate * size:.0f}" for rate in rates]
    return _tsv("freq,s_adj,age,unit,sex,geo", rows)


def _tsv(dimensions, rows):
    lines = ["\t".join([f"{dimensions}\\TIME_PERIOD", *MONTHS])]
    for key, values in rows.items():
        cells = [f"{value} " for value in values]
        if key.endswith("UK"):
            cells[-2:] = [": ", ": "]
        if key.endswith("DK"):
            cells[-9] = ": "
        if key.endswith("EE"):
            cells[-4] += "b"
        if key.endswith("NL"):
            cells[-1] += "p"
        lines.append("\t".join([key, *cells]))
    return "\n".join(lines) + "\n"
