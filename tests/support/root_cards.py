"""Links between the workbench's words, made without training, and answers to their cards."""

from dataclasses import asdict
from itertools import combinations
from unittest import mock

import numpy as np

from core.etymology.proposal.links import Links
from core.etymology.root_answer import AnsweredRow, RootAnswer, TickedWord
from core.review.decisions import new_uid
from kinword.etymology.linking import links_jobs

ROOTS = {
    0.95: ("fin kala", "sme guolli", "sms kue´ll"),
    0.9: ("fin kieli", "sme giella", "sms ǩiõll"),
    0.85: ("fin käsi", "sme giehta", "sms ǩiõtt"),
    0.8: ("fin sää", "sme jiekŋa", "sms jiõŋŋ"),
    0.6: ("fin jää", "sme jiekŋa", "sms jiõŋŋ"),
    0.55: ("fin kalastaa", "sme guollebivdu"),
}


def link_roots(bench):
    """The Finnish word for ice is only the second candidate, after the one for weather."""
    bench.add("more.tsv", "word\tgloss\nkalastaa\tto <i>fish</i>\n", "fin")
    bench.add("eanet.tsv", "word\tgloss\nguollebivdu\tfishing\n", "sme")
    links = {pair: p for p, root in reversed(ROOTS.items()) for pair in combinations(root, 2)}

    def find_links(evidence, seed):
        languages = evidence.a.language, evidence.b.language
        own = {pair: p for pair, p in links.items() if (pair[0][:3], pair[1][:3]) == languages}
        a, b = np.array([[bench.id(word) for word in pair] for pair in own], np.int32).T
        probability = np.array(list(own.values()), np.float32)
        yield from ()
        return Links(a, b, probability, probability * np.nan, probability * 0)

    with mock.patch("core.etymology.proposal.linking.find_links", find_links):
        for job in links_jobs(bench.store):
            job.run_now(bench.store)
    return bench


def answer(card, author="Aili", outcome="accept", note="", **changes):
    """What the browser would post. `changes` has a `TickedWord`, or None, for a language's row."""
    rows = tuple(
        AnsweredRow(
            tuple(candidate.word.id for candidate in row.candidates),
            changes.get(row.language, TickedWord(row.best.word.id)),
            row.is_confirmed,
        )
        for row in card.proposal.rows
    )
    return asdict(RootAnswer(new_uid(), author, outcome, rows, card.seen, note))
