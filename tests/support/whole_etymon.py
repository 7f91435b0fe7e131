"""An etymon with one of everything, from the words of `Workbench`."""

from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, Member, ProtoForm, Role
from core.etymology.sources import Source
from db.lexicon import words
from kinword.etymology.etymons import save_etymons

NOTE = "</script><script>alert(1)</script> -- & so on."
WORK = Source("ysa", "book", {"author": "Lehtiranta, Juhani", "year": "1989", "title": "Sanasto"})


def save_fish(bench):
    """It is number 12."""
    names = ("sme guolli", "fin kala", "sms kue´ll", "fin *kala", "sme -laš", "fin kirja")
    ids = [bench.id(name) for name in names]
    guolli, kala, kuell, doubtful, derived, loan = map(words.words_by_id(bench.store, ids).get, ids)
    members = (
        *map(Member, (guolli, kala, kuell)),
        Member(doubtful, doubtful=True),
        Member(derived, Role.DERIVATIVE, guolli.id),
        Member(loan, Role.LOAN, guolli.id, Direction.BORROWER, "late"),
    )
    fish = Etymon(
        members,
        12,
        (ProtoForm("*kuolē", "PS"),),
        (DonorForm("*k", "Baltic", "carp", "early", doubtful=True),),
        (Citation("ysa", "60"),),
        NOTE,
        {guolli.id: ("g", "uo", "ll", "i", ""), kala.id: ("k", "a", "l", "", "a")},
    )
    save_etymons(bench.store, [fish], "Aili", uid="fish", sources=[WORK])
