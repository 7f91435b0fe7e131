"""The sentences that the checker can read. Any other sentence counts as an error.

Subjects and areas are first replaced by marks, `<S3>` and `<A12>`, and the text is lower-cased.
"""

import re

MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_PERIOD = rf"(?:(?:{MONTHS})(?: \d{{4}})?|\d{{4}})"
_NUMBER = (
    r"-?[\d,]*\d(?:\.\d+)?"
    r"(?:%| percentage points?| [mb]illion| trillion| index points \(\d+=100\))?"
)
_MOVE = (
    r"(?:an?|(?P<flat>no|little))(?: (?P<span>annual|monthly))? "
    rf"(?:change|(?P<word>rise|fall) of (?P<size>{_NUMBER}))"
)
_SLOTS = {
    "SUBJECT": r"(?P<subject><s\d+>|(?:annual )?inflation|they|the rate|the figure)",
    "WHERE": r"(?: in (?P<area><a\d+>))?",
    "WHEN": rf"(?: in (?P<when>{_PERIOD}))?",
    "FIRST": rf"(?:in (?P<when>{_PERIOD}),? )?",
    "AREA": r"(?P<area><a\d+>)",
    "BASE": rf"(?P<base>a year earlier|{_PERIOD})",
    "WORD": r"(?P<word>rose|fell|risen|fallen|rises?|falls?|up|down|higher|lower|above|below)",
    "FLAT": r"(?P<word>unchanged|little changed)",
    "WAS": r"(?: was| were| stood)?",
    "SIZE": rf"(?P<size>{_NUMBER})",
    "AMOUNT": rf"(?P<amount>{_NUMBER})",
    "BEFORE": rf"(?P<before>{_NUMBER})",
    "MOVE": _MOVE,
    "PERIOD": _PERIOD,
}


def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], form))


_HEAD, _LEVEL = "SUBJECTWHERE", "(?:, (?:to|at) AMOUNT)?"
FORMS = [
    (kind, _compiled(form))
    for kind, form in [
        ("change", rf"{_HEAD}WAS WORD SIZEWHEN from BASE{_LEVEL}"),
        ("change", rf"{_HEAD}WAS SIZE WORDWHEN than (?:in )?BASE{_LEVEL}"),
        ("change", rf"{_HEAD}WAS FLATWHEN from BASE{_LEVEL}"),
        ("change", rf"compared with BASE, {_HEAD}WAS WORD SIZEWHEN{_LEVEL}"),
        ("change", rf"{_HEAD}(?: was| (?P<verb>rose|fell) to) AMOUNTWHEN, WORD SIZE from BASE"),
        ("change", rf"{_HEAD} WORD to AMOUNTWHEN(?: from BEFORE in BASE)?"),
        ("change", rf"{_HEAD} WORD from BEFORE in BASE to AMOUNTWHEN"),
        ("change", rf"{_HEAD} WORD SIZEWHEN"),
        ("change", rf"{_HEAD} FLAT at AMOUNTWHEN"),
        ("change", rf"compared with BASE, there was a WORD of SIZEWHEN{_LEVEL}"),
        ("value", rf"{_HEAD}WAS(?: at)? AMOUNTWHEN"),
        ("value", r"in AREA, SUBJECT was AMOUNTWHEN"),
        ("year_earlier", r"a year earlier, SUBJECT was AMOUNT"),
        ("move", r"FIRSTSUBJECT had (?:been )?WORD SIZE(?P<yearly> on the year)?"),
        ("move", r"FIRSTSUBJECT had been FLAT(?P<yearly> on the year)?"),
        ("move", r"(?P<follows>that followed|after) MOVEWHEN"),
        ("move", r"that compared with MOVE in AREA"),
        ("move", r"MOVE in AREA"),
        ("move", r"(?:by comparison, )?AREA(?: recorded| saw)? MOVEWHEN"),
        ("move", r"FIRSTAREA saw MOVE"),
        ("remarked", r"FIRSTAREA had, at SIZE"),
        ("gap", r"SUBJECTWHEN was SIZE WORD the AMOUNT recorded in AREA"),
        ("gap", r"that put (?P<own><a\d+>) SIZE WORD AREA, where the rateWHEN was AMOUNT"),
        ("value", r"by comparison, SUBJECTWHEN was AMOUNT in AREA"),
        ("value", r"AMOUNT in AREA"),
    ]
]

_NOUN = r"(?: (?P<span>annual|monthly))?(?: (?P<word>rise|fall)| rate| figure)?"
_LINK = r"(?:, after|,| and| but)? (?:the |its )?"
_MOST = r"(?P<most>highest|lowest|largest|smallest)"
REMARKS = [
    (kind, _compiled(_LINK + form))
    for kind, form in [
        ("record", rf"{_MOST}{_NOUN} (?:since at least|in data going back to) (?P<since>PERIOD)"),
        ("extreme", rf"{_MOST}{_NOUN} since (?P<since>PERIOD)"),
        ("turn", rf"first{_NOUN} since (?P<since>PERIOD)"),
        ("streak", rf"(?P<length>\w+){_NOUN} in a row"),
        ("streak", r"(?P<length>\w+) straight month of (?P<span>annual) (?P<word>rise|fall)s"),
        (
            "rank",
            rf"(?P<joint>joint )?(?:(?P<place>\w+)-)?{_MOST}{_NOUN}"
            r"(?: among the (?P<count>\w+) countries(?: compared)?)?",
        ),
    ]
]
STATUS = re.compile(
    r", (?:according to (?:provisional figures|estimates|a forecast)"
    r"|provisional data show|estimates show)$| \((?:provisional|estimate|forecast)\)$"
)
CLAUSE_END = re.compile(r", while |, (?=after an? )| and (?=<a|-?\d|an? |no |little )")
