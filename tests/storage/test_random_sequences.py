"""Random edits, undos, outside changes and restarts lose nothing.

Each version that is written has a mark of its own, in a key that the app only passes on.
"""

import json
import re
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from designer.rules import Foe
from designer.rules.book.entries import Entries
from designer.storage import history
from designer.storage.library import Library
from designer.storage.settings import Settings
from tests.storage.test_house_entries_kept import RULES, USES

KINDS = ("house-rules", "styles", "characters", "foes", "fights")


def marks_in(path):
    return set(re.findall(r"mark-\d+", path.read_text()))


class Evening:
    """A DM and a sync tool at work on one library. A subclass can do it through the window."""

    def __init__(self, folder, seed, *, keeps_every_save):
        self.folder = folder
        self.rng = Random(seed)
        self.keeps_every_save = keeps_every_save
        self.numbers = count()
        self.marks_to_keep = set()
        self.outside_marks = set()
        # The ids whose files were changed outside since the app last saved them.
        self.disturbed = set()
        # The ids that are in a copy of a file which the app has not seen yet.
        self.copied = set()
        # By a thing's id: the table and id of the house entry that it uses.
        self.needs = {}
        self.open()
        self.put("house-rules", RULES.id, self.mark(RULES))
        self.library.put_in_force(RULES.id)

    def open(self):
        self.library = Library(self.folder, Settings(self.folder))
        self.library.finish_loading()

    def close(self):
        self.library.close()

    def change(self, kind, thing_id, thing):
        with self.library.history.step("Change"):
            self.collection(kind).put({thing_id: thing})

    def take_back(self, command):
        getattr(self.library.history, command)()

    def undo(self):
        """Undoing a step and redoing it leaves all as it was."""
        if self.library.history.next_undo:
            before = self.take_stock()
            self.take_back("undo")
            if self.rng.random() < 0.4:
                self.take_back("redo")
                assert before.items() <= self.take_stock().items()

    def take_stock(self):
        things = {thing.id: thing for _, thing in self.list_things()}
        details = self.library.details.now
        return things | {"in force": details.house_rules_in_use, "name": details.name}

    def play(self, steps):
        moves = {
            self.add: 3,
            self.edit: 3,
            self.delete: 3,
            self.undo: 5,
            self.change_an_entry: 3,
            self.switch_rules: 1,
            self.meddle: 4,
            self.restart: 1,
            self.rename: 1,
            self.spoil_the_settings: 1,
        }
        for _ in range(steps):
            (move,) = self.rng.choices(list(moves), list(moves.values()))
            move()
            self.check_marks()
            self.check_entries()
        self.restart()

    def collection(self, kind):
        return self.library.collections[KINDS.index(kind)]

    def list_things(self):
        return [(kind, thing) for kind in KINDS for thing in self.collection(kind).list_own()]

    def mark(self, thing):
        return replace(thing, extra={"mark": f"mark-{next(self.numbers)}"})

    def put(self, kind, thing_id, thing):
        self.change(kind, thing_id, thing)
        if thing:
            self.disturbed.discard(thing_id)
            if self.keeps_every_save:
                self.marks_to_keep.add(thing.extra["mark"])

    def add(self):
        kind, sample, table, entry = self.rng.choice(list(USES.values()))
        thing_id = f"id-{next(self.numbers)}"
        if all(each.id in getattr(self.library.book, t) for t, each in RULES.entries.items()):
            self.needs[thing_id] = (table, entry.id)
        else:
            kind = "foes"
            sample = Foe(name="Ogre")
        self.put(kind, thing_id, self.mark(replace(sample, id=thing_id)))

    def edit(self):
        if things := self.list_things():
            kind, thing = self.rng.choice(things)
            self.put(kind, thing.id, self.mark(thing))

    def delete(self):
        if things := self.list_things():
            kind, thing = self.rng.choice(things)
            self.marks_to_keep.add(thing.extra["mark"])
            self.put(kind, thing.id, None)

    def change_an_entry(self):
        """Rename one, remove one, or put them all back."""
        house = self.library.house
        if house is None:
            house = replace(RULES, entries=Entries())
            self.library.put_in_force(house.id)
        table, entry = self.rng.choice(list(RULES.entries.items()))
        renamed = replace(entry, name=f"{entry.name} {next(self.numbers)}")
        choices = [house.with_entry(self.library.printed, table, entry.id, renamed)]
        choices.append(house.with_entry(self.library.printed, table, entry.id, None))
        choices.append(replace(house, entries=RULES.entries))
        self.put("house-rules", house.id, self.mark(self.rng.choice(choices)))

    def switch_rules(self):
        with self.library.history.step("Switch the rules"):
            self.library.put_in_force(self.rng.choice(["", *self.library.houses.things]))

    def rename(self):
        with self.library.history.step("Rename"):
            self.library.details.change("campaigns", name=f"Campaign {next(self.numbers)}")

    def spoil_the_settings(self):
        """Damage or remove the settings, or the campaign's own file, while the app is closed."""
        path = self.folder / self.rng.choice(["settings.json", "campaign-details/campaign.json"])
        if self.rng.random() < 0.5:
            self.restart(lambda: path.write_text('{"house-ru'))
        else:
            self.restart(lambda: path.unlink(missing_ok=True))

    def meddle(self):
        """Do to one file what a sync tool or a text editor might."""
        paths = [path for kind in KINDS for path in (self.folder / kind).glob("*.json")]
        if not paths:
            return
        # Some names are random, so they are sorted by what they hold.
        path = self.rng.choice(sorted(paths, key=lambda each: sorted(marks_in(each))))
        document = json.loads(path.read_text())
        act = self.rng.choice(["edit", "edit", "edit", "line endings", "copy", "rename", "remove"])
        if act == "line endings":
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
            return
        self.disturbed.add(document["id"])
        if act == "rename":
            path.rename(path.with_stem(f"{path.stem} {next(self.numbers)}"))
            return
        if act == "copy":
            self.copied.add(document["id"])
            path = path.with_stem(f"{path.stem} (conflicted copy {next(self.numbers)})")
        elif document["mark"] in self.outside_marks:
            # The app can't answer for what the tool does to its own work.
            self.marks_to_keep.discard(document["mark"])
        if act == "remove":
            path.unlink()
            return
        mark = f"mark-{next(self.numbers)}"
        path.write_text(json.dumps(document | {"mark": mark}))
        self.outside_marks.add(mark)
        self.marks_to_keep.add(mark)

    def restart(self, meanwhile=lambda: None):
        before = self.library
        settled = [
            (kind, thing)
            for kind, thing in self.list_things()
            if thing.id not in self.disturbed
            and not self.collection(kind).files.has_made_up_id(thing.id)
        ]
        self.close()
        meanwhile()
        self.open()
        assert self.library.details.now.name == before.details.now.name
        assert self.library.house_id == before.house_id
        self.check_marks()
        self.check_entries()
        for kind, thing in settled:
            assert self.collection(kind).things[thing.id].extra == thing.extra
        is_brought_back = before.house is None and before.house_id in self.copied
        if before.house_id not in self.disturbed and not is_brought_back:
            assert self.library.house == before.house
            for _, thing in settled:
                if thing.id in self.needs:
                    table, entry_id = self.needs[thing.id]
                    entry = getattr(before.book, table)[entry_id]
                    assert getattr(self.library.book, table)[entry_id] == entry
        self.disturbed.clear()
        self.copied.clear()

    def check_marks(self):
        found = set()
        for path in self.folder.rglob("*.json"):
            found |= marks_in(path)
        assert self.marks_to_keep <= found
        assert self.library.list_unsaved() == []

    def check_entries(self):
        for _, thing in self.list_things():
            if thing.id in self.needs:
                table, entry_id = self.needs[thing.id]
                assert entry_id in getattr(self.library.book, table)


@pytest.mark.parametrize("seed", range(16))
def test_no_version_vanishes_and_the_rules_outlast_restarts(home, monkeypatch, seed):
    # Saves in quick succession make one version, so half the runs treat each as far apart.
    keeps_every_save = seed % 2 == 0
    if keeps_every_save:
        monkeypatch.setattr(history, "_SITTING_SECONDS", 0)
    evening = Evening(home, seed, keeps_every_save=keeps_every_save)
    evening.play(60)
    assert evening.marks_to_keep
