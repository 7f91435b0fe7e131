"""The workbench's words, and a short way to read and save their etymons."""

from dataclasses import replace

from core.etymology.etymon import Etymon, Member
from core.review.decisions import new_uid
from db.lexicon import words
from kinword.etymology.etymons import etymons, save_etymons
from tests.support.workbench import Workbench


class EtymonDesk(Workbench):
    def member(self, name, *role, base=None, **details):
        [word] = words.words_by_id(self.store, [self.id(name)]).values()
        return Member(word, *role, base=base and self.id(base), **details)

    def etymon(self, name):
        return etymons(self.store).with_reflexes([self.id(name)])

    def numbered(self):
        listed = etymons(self.store)
        return {e.number: " ".join(sorted(m.word.headword for m in e.members)) for e in listed}

    def accept(self, *members, author="Aili", **content):
        """Members may be given by name. Returns the save's uid."""
        listed = tuple(self.member(m) if isinstance(m, str) else m for m in members)
        uid = new_uid()
        save_etymons(self.store, [Etymon(listed, **content)], author, uid=uid)
        return uid

    def edit(self, name, *members, without=(), author="Aili", **content):
        """Change the etymon of a word. Members take the place of those with their words."""
        old, uid = self.etymon(name), new_uid()
        gone = {*map(self.id, without), *(member.word.id for member in members)}
        kept = [member for member in old.members if member.word.id not in gone]
        new = replace(old, members=(*kept, *members), **content)
        save_etymons(self.store, [new], author, uid=uid, replacing=True)
        return uid
