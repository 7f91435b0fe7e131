"""A current data set from Eurostat's dissemination API, as JSON-stat with labels."""

import json
import os
import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

import requests

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.progress import Progress, Steps
from core.tables.dates import parse_period

_API = "https://ec.europa.eu/eurostat/api/dissemination"
_TIMEOUT_SECONDS = 60
_SINCE = "sinceTimePeriod"
_USUAL_BYTES = 2 * limits.MEGABYTE
_REFUSALS = {
    400: "Eurostat did not accept the filters for {code}. Check the names of its dimensions.",
    404: "Eurostat has no data set {code}. Its code is in brackets after its title.",
    413: "Eurostat will not send that much of {code} at once. Start from a later year, "
    "or add a filter such as unit=RCH_A.",
}


@dataclass(frozen=True, slots=True)
class Query:
    code: str
    parameters: tuple[tuple[str, str], ...] = ()

    @classmethod
    def typed(cls, code: str, *, since: str = "", filters: str = "") -> "Query":
        """`filters` is like `unit=RCH_A geo=FI,SE`."""
        code = code.strip().strip("[]").lower()
        if not re.fullmatch(r"[a-z0-9_]+", code):
            raise KinwordError(f"“{code}” is not a Eurostat code. One looks like ei_cphi_m.")
        start = parse_period(since.strip())
        if since.strip() and start is None:
            raise KinwordError(f"“{since}” is not a period. Write it as 2020 or 2020-01.")
        return cls(code, (*_filters(filters), *([(_SINCE, str(start))] if start else [])))

    @classmethod
    def at(cls, address: str) -> "Query":
        code, _, parameters = address.partition("?")
        return cls(code, tuple(parse_qsl(parameters)))

    @property
    def address(self) -> str:
        return f"{self.code}?{urlencode(self.parameters)}".rstrip("?")


def download(query: Query) -> Steps[File]:
    base = (os.environ.get("KINWORD_EUROSTAT") or _API).rstrip("/")
    url = f"{base}/statistics/1.0/data/{query.code}"
    parameters = [("format", "JSON"), ("lang", "EN"), *query.parameters]
    data = bytearray()
    yield Progress(0.0, f"Asking Eurostat for {query.code}")
    try:
        with requests.get(url, parameters, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            _check_status(query, response.status_code)
            for chunk in response.iter_content(limits.MEGABYTE):
                data += chunk
                limits.refuse_over(limits.FILE_BYTES, len(data), what="bytes", place=query.code)
                yield Progress(len(data) / (len(data) + _USUAL_BYTES), f"Downloading {query.code}")
    except requests.RequestException as error:
        raise KinwordError(
            "Eurostat cannot be reached. Check the connection, "
            "or download the table from its site and upload it."
        ) from error
    _check_answer(query, bytes(data))
    return File(f"{query.code}.json", bytes(data))


def _filters(text: str) -> list[tuple[str, str]]:
    joined = re.sub(r"\s*=\s*", "=", re.sub(r"\s*[,+]\s*(?![\s\w]+=)", "+", text))
    pairs = []
    for term in filter(None, re.split(r"[\s,;&]+", joined)):
        if not (match := re.fullmatch(r"(\w+)=([\w+-]+)", term)):
            raise KinwordError(f"“{term}” is not a filter. Write filters as unit=RCH_A geo=FI,SE.")
        pairs += [(match[1].lower(), code.upper()) for code in match[2].split("+") if code]
    return pairs


def _check_status(query: Query, status: int) -> None:
    if status != 200:
        other = "Eurostat answered with status {status}. Try again later."
        raise KinwordError(_REFUSALS.get(status, other).format(code=query.code, status=status))


def _check_answer(query: Query, data: bytes) -> None:
    """Eurostat also refuses with status 200, and gives the real status in the body."""
    try:
        answer = dict(json.loads(data))
    except (ValueError, TypeError) as error:
        raise KinwordError("Eurostat's answer was not a table. Try again later.") from error
    if answer.get("value"):
        return
    for fault in (answer.get("warning"), answer.get("error")):
        first = fault[0] if isinstance(fault, list) and fault else fault
        if isinstance(first, dict):
            status = str(first.get("status"))
            _check_status(query, int(status) if status.isdigit() else 0)
    raise KinwordError(
        f"Eurostat has no figures in {query.code} for that period and those filters. "
        "Check the codes in the filters."
    )
