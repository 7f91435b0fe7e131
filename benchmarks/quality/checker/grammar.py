"""The sentences that the checker can read. Any other sentence counts as an error.

The text is first lower-cased. Subjects, areas and parts or parties become marks (`<s3>`, `<a12>`,
`<p1>`, and `<r4>` for the first words of a subject), units are put in «», and a forecast's verbs
are put in the past tense.
"""

import re

from benchmarks.quality.checker.periods import MONTHS

_PERIOD = (
    rf"(?:(?:\d\d? |the three months to )?(?:{MONTHS})(?: \d{{4}})?|\d{{4}}(?:/\d\d)?"
    r"|(?:the \w+ (?:quarter|half)|week \d+)(?: of \d{4})?)"
)
_NUMBER = (
    r"-?[\d,]*\d(?:\.\d+)?(?:%| percentage points?"
    r"|(?: [mb]illion| trillion)?(?: «[^»]*»| index points(?: \(«[^»]*»\))?)?)"
)
_SPAN = r"(?: (?P<span>annual|\w+ly|half-yearly|\w+-(?:half-)?(?:year|quarter|month|week|day)))?"
_MOVE = rf"(?:an?|(?P<flat>no|little)){_SPAN} (?:change|(?P<word>rise|fall) of (?P<size>{_NUMBER}))"
GENERAL = r"the (?:rate|share|figure|index|number)"
_SLOTS = {
    "SUBJECT": r"(?P<subject><[sr]\d+>|(?:annual )?inflation|they|GENERAL)",
    "GENERAL": GENERAL,
    "WHOLE": rf"the(?: latest)?{_SPAN} (?P<way>rise|fall)"
    r"(?: in (?P<whole><s\d+>|(?:annual )?inflation))?",
    "WHERE": r"(?: INTO(?P<area><a\d+>))?",
    "AGAIN": r"(?:broken down another way, |by (?!contrast)[^,]+, )?",
    "INTO": r"(?:(?:in|to|from|with) )?",
    "WHEN": rf"(?: [io]n (?P<when>{_PERIOD}))?",
    "FIRST": rf"(?:[io]n (?P<when>{_PERIOD}),? )?",
    "AREAS": r"(?P<area><a\d+>)(?P<more>(?:(?:,| and) <a\d+>)*)",
    "AREA": r"(?P<area><a\d+>)",
    "PARTIES": r"(?P<parties><p\d+>(?:(?:,| and) <p\d+>)*)",
    "PLACE": r"(?P<joint>joint )?(?:(?P<place>\w+)-)?largest",
    "BASE": rf"(?:[io]n )?(?P<base>a year earlier|{_PERIOD})",
    "WORD": r"(?P<word>rose|fell|risen|fallen|rises?|falls?|up|down|higher|lower|above|below)",
    "FLAT": r"(?P<word>unchanged|little changed)",
    "WAS": r"(?: was| were| stood| stands?)?",
    "COUNTED": rf"(?:by (?P<number>{_NUMBER})(?: \(SIZE\))?|(?P<plain>{_NUMBER}))",
    "SIZE": rf"(?P<size>{_NUMBER})",
    "AMOUNT": rf"(?P<amount>{_NUMBER})",
    "BEFORE": rf"(?P<before>{_NUMBER})",
    "MOVE": _MOVE,
    "SPAN": _SPAN,
    "PERIOD": _PERIOD,
    "NUMBER": _NUMBER,
}


def _expanded(form: str) -> str:
    return re.sub("|".join(_SLOTS), lambda slot: _expanded(_SLOTS[slot[0]]), form)


def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(_expanded(form))


_HEAD, _LEVEL = "SUBJECTWHERE", "(?:, (?:to|at) AMOUNT)?"
_WENT = "(?: was| were| at| (?P<verb>rose|fell) to)"
_CAME_FROM = (
    r"AGAINthe PLACE(?: contribution|(?P<offset> offset))?(?: to WHOLE)? came from",
    r"(?P<equal>an equal)(?: contribution|(?P<offset> offset))(?: to WHOLE)? came from",
    r"AGAIN(?P<pair>the rest|the smaller part of )?(?:WHOLE|that)?"
    r" (?:came(?P<mainly> mainly)? from|was partly (?P<offset>offset) by)",
)
_BESIDE = (
    r"AGAIN(?:WHOLE came )?"
    r"(?:as|at the same time,|in addition,|(?P<offset>by contrast,|even though)) "
)
_OVER = r"over the (?P<years>two|three|four|five|ten) years to (?P<when>PERIOD)"
_EFFECT = r", which (?P<effect>added|took off) about (?P<points>NUMBER)"
_MOVED = (
    r"WORD (?P<number>NUMBER) to AMOUNT",
    rf"WORD SIZE{_EFFECT}",
    rf"whose (?P<rate>annual) rate WORD from BEFORE to AMOUNT{_EFFECT}",
)
_PART = r"(?P<subject><[sp]\d+>)"
_OF_PART = rf"(?:GENERAL|(?P<of><[sr]\d+>)) (?:for|in) {_PART}"
_SHARE = r"WHEREWHEN, with AMOUNT(?: of the vote)?(?P<each> each)?"
FORMS = [
    (kind, _compiled(form))
    for kind, form in [
        ("change", rf"{_HEAD}WAS WORD COUNTEDWHEN(?: from BASE)?{_LEVEL}"),
        ("change", rf"{_HEAD}WAS SIZE WORDWHEN than BASE{_LEVEL}"),
        ("change", rf"{_HEAD}WAS FLATWHEN from BASE{_LEVEL}"),
        ("change", rf"compared with BASE, {_HEAD}WAS WORD COUNTEDWHEN{_LEVEL}"),
        ("change", r"compared with BASE, SUBJECTWHEREWHENWAS WORD SIZE(?:, from BEFORE)?"),
        ("change", r"compared with BASE, SUBJECTWHEREWHENWAS FLAT"),
        (
            "change",
            rf"{_HEAD}{_WENT} AMOUNTWHEN, WORD(?: SIZE)? from BASE",
        ),
        ("change", rf"{_HEAD} WORD to AMOUNTWHEN(?: from BEFORE BASE)?"),
        ("change", rf"{_HEAD} WORD from BEFORE BASE to AMOUNTWHEN"),
        ("change", rf"{_HEAD} FLAT at AMOUNTWHEN"),
        ("change", rf"{_OVER}, {_HEAD} WORD SIZE(?:, from BEFORE)?"),
        ("value", rf"{_HEAD}WAS(?: at)? AMOUNTWHEN"),
        ("value", r"in AREA, SUBJECTWAS AMOUNTWHEN"),
        ("value", r"FIRSTSUBJECTWHEREWAS AMOUNT"),
        ("value", r"with AMOUNT(?P<future> forecast)WHEN"),
        ("year_earlier", r"a year earlier, SUBJECTWAS AMOUNT"),
        ("move", r"FIRSTSUBJECT (?P<follows>had) (?:been )?WORD SIZE(?P<yearly> on the year)?"),
        ("move", r"FIRSTSUBJECT (?P<follows>had) been FLAT(?P<yearly> on the year)?"),
        ("move", r"(?P<follows>that followed|after) MOVEWHEN"),
        ("move", r"FIRSTAREA saw MOVE"),
        ("move", r"FIRSTthere was MOVE in SUBJECTWHERE"),
        ("move", r"with MOVE(?P<future> forecast)WHEN"),
        ("remarked", r"FIRSTAREAS had(?:, at SIZE)?"),
        ("remarked", rf"{_HEAD}WHEN (?:was|were)(?:, at SIZE)?"),
        (
            "remarked",
            rf"theSPAN(?: percentage)? (?P<way>rise|fall) in {_HEAD}WHEN was(?:, at SIZE)?",
        ),
        ("gap", r"SUBJECT INTO(?P<own><a\d+>)WHENWAS SIZE WORD the AMOUNT recordedWHERE"),
        ("compared", r"(?:by comparison|compared with BASE), SUBJECTWHENWAS (?P<items>.*<a\d+>)"),
        ("peak", rf"in data going back to (?P<since>PERIOD), {_HEAD} peaked at AMOUNTWHEN"),
        (
            "shares",
            rf"(?P<first><[ap]\d+>) accounted for SIZE of {_HEAD}WHEN"
            r"(?:, followed by (?P<rest>.+))?",
        ),
        ("expected", r"theSPAN (?P<noun>\w+)WHEN was WORD the AMOUNT that had been expected"),
        ("expected", r"theSPAN (?P<noun>\w+)WHEN was as expected"),
        *(("part", f"{start} (?P<part><p\\d+>), {end}") for start in _CAME_FROM for end in _MOVED),
        ("part", rf"{_BESIDE}SUBJECT WORD(?: SIZE| from BEFORE to AMOUNT)"),
        ("part", rf"{_BESIDE}{_OF_PART} WORD(?: SIZE| from BEFORE to AMOUNT)"),
        ("part", rf"{_BESIDE}the (?P<rate>annual) rate for {_PART} WORD from BEFORE to AMOUNT"),
        (
            "votes",
            r"PARTIES (?:won the most votes|(?:came )?(?P<joint>joint )?(?P<place>\w+))"
            rf"{_SHARE}(?:, (?P<word>up|down|unchanged|little changed)(?: SIZE)? from BASE)?",
        ),
    ]
]
SHARE = _compiled(r"(<[ap]\d+>) with (NUMBER)")
ITEM = _compiled(
    r"(?:^|, | and )(?:(?P<word>up|down|unchanged|little changed) )?(?:SIZE )?INTOAREAS"
)

_NOUN = r"SPAN(?: (?P<relative>percentage )?(?P<word>rise|fall)| rate| share| figure)?"
_LINK = r"(?:, after|,)? (?:the |its )?"
_MOST = r"(?P<most>highest|lowest|largest|smallest)"
REMARKS = [
    (kind, _compiled(_LINK + form + r"(?=$|, at )"))
    for kind, form in [
        ("record", rf"{_MOST}{_NOUN} in data going back to (?P<since>PERIOD)"),
        ("extreme", rf"{_MOST}{_NOUN} since (?P<since>PERIOD)"),
        ("turn", rf"first{_NOUN} since (?P<since>PERIOD)"),
        ("streak", rf"(?P<length>\w+){_NOUN} in a row"),
        ("streak", r"(?P<length>\w+) straight \S+ of (?P<span>annual) (?P<word>rise|fall)s"),
        (
            "rank",
            rf"(?P<joint>joint )?(?:(?P<place>\w+)-)?{_MOST}{_NOUN}"
            r"(?: in (?P<of><s\d+>))?"
            r"(?: among the (?P<count>[\w,]+)"
            r" (?P<among>countries(?: and areas)?|areas|categories)(?: compared)?)?"
            r"(?:, level with (?P<tied><a\d+>(?:(?:,| and) <a\d+>)*))?",
        ),
    ]
]
STATUS = re.compile(
    r", (?:according to (?:(?:provisional figures|estimates)(?: from <o>)?|<o>)"
    r"|provisional data show|estimates show)$| \((?:provisional|estimate)\)$"
)
FUTURE = {
    r" (?:is|are) forecast to be\b": " was",
    r" (?:is|are) forecast to rise\b": " rose",
    r" (?:is|are) forecast to fall\b": " fell",
    r" forecast to be\b": "",
    r" forecast to(?= rise| fall)": "",
}
CLAUSE_END = re.compile(r", while |, (?=after an? |with [^,]*(?:,\d[^,]*)* forecast [io]n )")
