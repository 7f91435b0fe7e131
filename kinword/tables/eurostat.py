"""A current data set from Eurostat's dissemination API, as JSON-stat with labels."""

import json
import os
import re
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

import requests

from core.errors import KinwordError
from core.io import limits
from core.io.files import File
from core.progress import Progress, Steps
from core.tables.dates import parse_period

_API = "https://ec.europa.eu/eurostat/api/dissemination"
_TIMEOUT_SECONDS = 60
_PAUSES_SECONDS = (1, 2, 4, 8, 15, 30, 30, 30)
_SINCE = "sinceTimePeriod"
_USUAL_BYTES = 2 * limits.MEGABYTE
_EMPTY_RESULT = "100"
_REFUSALS = {
    400: "Eurostat did not accept the filters for {code}. Check the names of its dimensions.",
    404: "Eurostat has no data set {code}. Its code is in brackets after its title.",
    413: "Eurostat will not send that much of {code} at once. Start from a later year, "
    "or add a filter such as geo=FI,SE.",
}


@dataclass(frozen=True, slots=True)
class Query:
    code: str
    parameters: tuple[tuple[str, str], ...] = ()

    @classmethod
    def typed(cls, code: str, *, since: str = "", filters: str = "") -> "Query":
        """`filters` is like `unit=RT12 geo=FI,SE`."""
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
    """Eurostat prepares a large answer in the background, and says to ask again meanwhile."""
    for pause in (0, *_PAUSES_SECONDS):
        for _ in range(2 * pause):
            yield Progress(0.0, f"Eurostat is preparing {query.code}")
            time.sleep(0.5)
        status, data = yield from _ask(query)
        answer = _parsed(data)
        if "ASYNCHRONOUS_RESPONSE" not in str(_fault(answer)):
            _check(query, status, answer)
            return File(f"{query.code}.json", data)
    raise KinwordError(f"Eurostat is still preparing {query.code}. Ask again in a few minutes.")


def _ask(query: Query) -> Steps[tuple[int, bytes]]:
    base = (os.environ.get("KINWORD_EUROSTAT") or _API).rstrip("/")
    url = f"{base}/statistics/1.0/data/{query.code}"
    parameters = [("format", "JSON"), ("lang", "EN"), *query.parameters]
    data = bytearray()
    yield Progress(0.0, f"Asking Eurostat for {query.code}")
    try:
        with requests.get(url, parameters, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            for chunk in response.iter_content(limits.MEGABYTE):
                data += chunk
                limits.refuse_over(limits.FILE_BYTES, len(data), what="bytes", place=query.code)
                yield Progress(len(data) / (len(data) + _USUAL_BYTES), f"Downloading {query.code}")
    except requests.RequestException as error:
        raise KinwordError(
            "Eurostat cannot be reached. Check the connection, "
            "or download the table from its site and upload it."
        ) from error
    return response.status_code, bytes(data)


def _filters(text: str) -> list[tuple[str, str]]:
    joined = re.sub(r"\s*=\s*", "=", re.sub(r"\s*[,+]\s*(?![\s\w]+=)", "+", text))
    pairs = []
    for term in filter(None, re.split(r"[\s,;&]+", joined)):
        if not (match := re.fullmatch(r"(\w+)=([\w+-]+)", term)):
            raise KinwordError(f"“{term}” is not a filter. Write filters as unit=RT12 geo=FI,SE.")
        pairs += [(match[1].lower(), code.upper()) for code in match[2].split("+") if code]
    return pairs


def _parsed(data: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(data))
    except (ValueError, TypeError):
        return {}


def _fault(answer: dict[str, Any]) -> dict[str, Any]:
    fault = answer.get("warning") or answer.get("error")
    first = fault[0] if isinstance(fault, list) else fault
    return first if isinstance(first, dict) else {}


def _check(query: Query, status: int, answer: dict[str, Any]) -> None:
    """Eurostat also refuses with status 200, and gives the real status in the body."""
    if status == 200 and answer.get("value"):
        return
    fault = _fault(answer)
    if status == 200 and str(fault.get("status")).isdigit():
        status = int(fault["status"])
    if status != 200 and str(fault.get("id")) != _EMPTY_RESULT:
        other = "Eurostat answered with status {status}. Try again later."
        raise KinwordError(_REFUSALS.get(status, other).format(code=query.code, status=status))
    if not answer:
        raise KinwordError("Eurostat's answer was not a table. Try again later.")
    raise KinwordError(
        f"Eurostat has no figures in {query.code} for that period and those filters. "
        "Check the codes in the filters."
    )
