"""The user's corrections to which entries make one word."""

from collections.abc import Collection

from core.errors import KinwordError
from core.lexicon.holdings import Holdings


def merge(holdings: Holdings, word_ids: Collection[int]) -> int:
    """Merge the words into the oldest that is in use, and return it.

    Entries and decisions keep the lexemes that they had, so that a split can undo the merge.
    """
    roots = {holdings.lexemes[id_].root for id_ in word_ids}
    if len(roots) < 2:
        raise KinwordError("Choose at least two different words to merge.")
    if len({holdings.lexemes[id_].word.language for id_ in roots}) > 1:
        raise KinwordError("Only words of one language can be merged. Link the others as cognates.")
    target = min(roots, key=lambda id_: (not holdings.lexemes[id_].in_use, id_))
    for id_, lexeme in holdings.lexemes.items():
        if lexeme.root in roots and id_ != target:
            holdings.lexemes[id_] = lexeme._replace(merged_into=target)
    return target


def split(holdings: Holdings, word_id: int, record_ids: Collection[int]) -> int:
    """Take some entries out of a word, and return the word that they now make.

    Decisions stay with the rest, except that a merged word takes its own back with it.
    """
    root = holdings.lexemes[word_id].root
    members = [r for r in holdings.records if holdings.lexemes[r.lexeme_id].root == root]
    leaving = [record for record in members if record.id in record_ids]
    if not 0 < len(leaving) < len(members):
        raise KinwordError("To split a word, choose some of its entries but not all.")
    staying = {record.lexeme_id for record in members if record.id not in record_ids}
    homes = {record.lexeme_id: record.lexeme_id for record in leaving}
    for record in leaving:
        if homes[record.lexeme_id] in staying:
            spelling = holdings.lexemes[record.lexeme_id].word.spelling
            homes[record.lexeme_id] = holdings.new_lexeme(record.entry, spelling)
    moved = {record.id: record._replace(lexeme_id=homes[record.lexeme_id]) for record in leaving}
    holdings.records = [moved.get(record.id, record) for record in holdings.records]
    if root not in staying:
        _group(holdings, staying, min(staying))
    return _group(holdings, homes.values(), root if root in homes.values() else min(homes.values()))


def _group(holdings: Holdings, lexeme_ids: Collection[int], target: int) -> int:
    for id_ in lexeme_ids:
        merged_into = None if id_ == target else target
        holdings.lexemes[id_] = holdings.lexemes[id_]._replace(merged_into=merged_into)
    return target
