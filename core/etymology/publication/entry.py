"""An etymon as a dictionary's entry: styled text, for the page, HTML and DOCX alike.

guolli ‘fish’ < PS *kuolē; Inari kyeli, Skolt kueʹll; Finnish kala. Derivative: guolástit.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby

from core.etymology.etymon import Direction, DonorForm, Etymon, Member, Role
from core.etymology.publication.alphabets import alphabet_of
from core.etymology.publication.languages import branch_of, language_order, short_name
from core.etymology.publication.spans import Span, TextStyle, joined, remark, sentence, styled
from core.etymology.sources import Source, cited
from core.lexicon.entries import Word, origin_mark
from core.lexicon.languages import is_known

_MOST_GLOSSES = 3
_ARROWS = {Direction.BORROWER: " ← ", Direction.LENDER: " → ", Direction.UNKNOWN: " ↔ "}
_DOUBT = "?\u00a0"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def entry_spans(
    etymon: Etymon, head: str, bibliography: Mapping[str, Source], *, gloss_language: str = ""
) -> list[Span]:
    """The entry in a dictionary of the language `head`. Without such a word, another heads it.

    A word is glossed, in `gloss_language` if it can be, unless a word before it means the same.
    """
    writer = _EntryWriter(etymon, head, gloss_language)
    sources = (
        [Span(cited(c, bibliography), TextStyle.SOURCE, source=c.source)] for c in etymon.citations
    )
    parts = (
        sentence(writer.reflexes()),
        _listed("Derivative", writer.derivatives(), ", "),
        _listed("Loan", writer.loans(), "; "),
        sentence(styled(" ".join(etymon.note.split()), TextStyle.NOTE)),
        _listed("Source", list(sources), "; "),
        _number(etymon),
    )
    return joined(" ", parts)


def head_member(etymon: Etymon, head: str) -> Member:
    """A reflex or else a loan in the head language, or else a reflex in the nearest language."""
    own = (m for m in etymon.in_role(Role.LOAN) if m.word.language == head)
    return min(
        (*etymon.in_role(Role.REFLEX), *own),
        key=lambda m: (m.word.language != head, m.role is Role.LOAN, m.doubtful, _order(m, head)),
    )


class _EntryWriter:
    """Its methods are called in the order of the text, since a meaning is given only once."""

    def __init__(self, etymon: Etymon, head: str, gloss_language: str) -> None:
        self.etymon, self.head, self.gloss_language = etymon, head, gloss_language
        self.first = head_member(etymon, head)
        self.words = {member.word.id: member.word for member in etymon.members}
        self.written: set[int] = set()
        self.meanings: set[str] = set()
        self.forms: set[tuple[str, str]] = set()
        self.language = head

    def reflexes(self) -> list[Span]:
        origin = self._member(self.first, TextStyle.HEADWORD)
        if self.first.role is Role.LOAN:
            origin += self._borrowing(self.first)
        for proto in self.etymon.proto_forms:
            origin += [Span(" < "), *_labelled(proto.level), Span(proto.starred, TextStyle.FORM)]
        for donor in self.etymon.donors:
            if donor.borrower not in self.words:
                origin += self._donor(donor)
        others = [m for m in self._sorted(Role.REFLEX) if m.word.id not in self.written]
        branches = groupby(others, key=lambda member: branch_of(member.word.language))
        self.language = ""
        return joined("; ", [origin, *(joined(", ", map(self._member, b)) for _, b in branches)])

    def derivatives(self) -> list[list[Span]]:
        self.language = self.head
        return [self._member(m) + self._base(m) for m in self._sorted(Role.DERIVATIVE)]

    def loans(self) -> list[list[Span]]:
        loans = []
        for member in self._sorted(Role.LOAN):
            if member is not self.first:
                self.language = ""
                loans.append(self._member(member) + self._borrowing(member))
        for donor in self.etymon.donors:
            if donor.borrower in self.words:
                self.language = ""
                loans.append(self._word(self.words[donor.borrower]) + self._donor(donor))
        return loans

    def _sorted(self, role: Role) -> list[Member]:
        return sorted(self.etymon.in_role(role), key=lambda member: _order(member, self.head))

    def _member(self, member: Member, style: TextStyle = TextStyle.FORM) -> list[Span]:
        spans = self._word(member.word, style)
        return [Span(_DOUBT), *spans] if member.doubtful else spans

    def _word(self, word: Word, style: TextStyle = TextStyle.FORM) -> list[Span]:
        """With its language's name, unless the word before it has given that."""
        name = short_name(word.language, self.head) if word.language != self.language else ""
        self.language = word.language
        spans = [*_labelled(name), Span(word.headword, style, word.language)]
        spans += styled(self._homonym(word), TextStyle.PLAIN)
        if word.id not in self.written:
            self.written.add(word.id)
            spans += _glossed(self._new_meaning(word)) + remark(origin_mark(word))
        return spans

    def _homonym(self, word: Word) -> str:
        """Its number, raised, where the entry has two words that would read alike."""
        name = word.language, word.headword
        alike = ((other.language, other.headword) == name for other in self.words.values())
        return str(word.homonym).translate(_RAISED) if word.homonym and sum(alike) > 1 else ""

    def _new_meaning(self, word: Word) -> str:
        """None for a word that has served as a gloss, or whose gloss is a word before it."""
        own = {gloss.text for gloss in word.glosses}
        is_new = self.meanings.isdisjoint({word.headword, *own})
        is_new &= self.forms.isdisjoint((gloss.language, gloss.text) for gloss in word.glosses)
        self.meanings |= own
        if word.glosses:
            self.forms.add((word.language, word.headword))
        if not is_new or not word.glosses:
            return ""
        languages = [gloss.language for gloss in word.glosses]
        language = self.gloss_language if self.gloss_language in languages else languages[0]
        texts = dict.fromkeys(gloss.text for gloss in word.glosses if gloss.language == language)
        return ", ".join(list(texts)[:_MOST_GLOSSES])

    def _base(self, derivative: Member) -> list[Span]:
        """It is named unless it is the language's only reflex."""
        base, language = self.words.get(derivative.base or 0), derivative.word.language
        reflexes = [m.word for m in self.etymon.in_role(Role.REFLEX) if m.word.language == language]
        if base is None or reflexes == [base]:
            return []
        return [Span(" (from "), *self._word(base), Span(")")]

    def _borrowing(self, loan: Member) -> list[Span]:
        base = self.words.get(loan.base or 0)
        other = [Span(_ARROWS[loan.direction]), *self._word(base)] if base else []
        return other + remark(loan.stratum)

    def _donor(self, donor: DonorForm) -> list[Span]:
        name = short_name(donor.language, self.head) if is_known(donor.language) else donor.language
        form = joined(" ", [styled(name, TextStyle.LANGUAGE), styled(donor.form, TextStyle.FORM)])
        arrow = Span(_ARROWS[Direction.BORROWER] + _DOUBT * donor.doubtful)
        return [arrow, *form, *_glossed(donor.gloss), *remark(donor.stratum)]


def _order(member: Member, head: str) -> tuple[object, ...]:
    word = member.word
    letters = alphabet_of(word.language).key(word.headword)
    return language_order(word.language, head), member.doubtful, word.transcribed, letters


def _labelled(name: str) -> list[Span]:
    return [Span(f"{name} ", TextStyle.LANGUAGE)] if name else []


def _glossed(meaning: str) -> list[Span]:
    return [Span(" "), Span(f"‘{meaning}’", TextStyle.GLOSS)] if meaning else []


def _number(etymon: Etymon) -> list[Span]:
    also = f" (also {', '.join(map(str, etymon.merged))})" if etymon.merged else ""
    return [Span(f"No.\u00a0{etymon.number}{also}", TextStyle.NUMBER)] if etymon.number else []


def _listed(label: str, items: Sequence[list[Span]], separator: str) -> list[Span]:
    heading = Span(f"{label}s: " if len(items) > 1 else f"{label}: ")
    return sentence([heading, *joined(separator, items)]) if items else []
