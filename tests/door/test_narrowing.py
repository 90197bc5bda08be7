"""Under any history, nobody who was barred gets in without an admin's deliberate act."""

import tempfile
from contextlib import ExitStack, suppress
from datetime import UTC, timedelta
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlmodel import select

from app.auth import keys
from app.core.caller import SYSTEM_CALLER, Caller
from app.core.clock import now
from app.core.errors import Refusal
from app.db.tables import Key
from app.door.identify import identify_vector
from app.operations.backup import back_up
from app.operations.housekeeping import run_housekeeping
from app.operations.restore import restore
from app.people import enrol, erase, groups, update
from app.people.importing.importer import ImportOptions, PersonImporter
from app.people.importing.photo_files import PhotoFiles
from app.people.importing.sheet import SheetOptions, read_sheet
from app.site import open_site
from tests.door.test_clock import DAY, Shift
from tests.people.test_learning import AXES

STAFF, VISITOR = (0, 1), 2
people = st.sampled_from([*STAFF, VISITOR])
SLIPS = ["00{},P{},", "{},P{},", "00{},P{} Jr,", "00{},P{},soon", "00{},P, {},", ",P{1},"]


class Building(RuleBasedStateMachine):
    """Each person's face is an axis. `barred` holds those whom the one door must refuse."""

    def __init__(self, settings, models):
        super().__init__()
        self.settings, self.models = settings, models
        self.outer, self.open = ExitStack(), ExitStack()
        self.folder = Path(self.outer.enter_context(tempfile.TemporaryDirectory()))
        patch = self.outer.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(enrol, "examine", lambda _, files, __: [self.photo(int(files[0]))])
        self.shift, self.barred, self.backups = Shift(patch), set(), []
        for who in STAFF:
            (self.folder / f"P{who}.jpg").write_text(str(who))
        self.start()
        groups.create_group(self.site, SYSTEM_CALLER, {"name": "Lab"})
        self.door = keys.create_key(
            self.site, SYSTEM_CALLER, "door", {"name": "D", "groups": ["Lab"]}
        ).key
        self.import_the_old_file()
        self.a_desk_enrols(VISITOR)
        assert all(map(self.gets_in, (*STAFF, VISITOR)))
        self.make_a_backup()

    def start(self):
        self.site = self.open.enter_context(open_site(self.settings))
        self.site.models = self.models

    def teardown(self):
        self.open.close()
        self.outer.close()

    def photo(self, who):
        return enrol.PhotoReport([], AXES[who])

    def find(self, who):
        return identify_vector(self.site, SYSTEM_CALLER, AXES[who]).person

    def gets_in(self, who):
        with self.site.db.read() as session:
            door = Caller("door", groups=session.exec(select(Key)).one().groups)
        return identify_vector(self.site, door, AXES[who]).decision == "match"

    def load(self, text):
        roster = read_sheet(text.encode(), SheetOptions(PhotoFiles.in_folder(self.folder), UTC))
        return list(PersonImporter(self.site, SYSTEM_CALLER, ImportOptions()).run(roster))

    @rule()
    def import_the_old_file(self):
        rows = (f"00{who},P{who},,active,Lab" for who in STAFF)
        self.load("\n".join(["ID,Name,End date,Status,Groups", *rows]))

    @rule(who=st.sampled_from(STAFF), slip=st.sampled_from(SLIPS))
    def import_a_leaver(self, who, slip):
        known = self.find(who)
        self.load(f"ID,Name,End date,Status\n{slip.format(who, who)},terminated")
        self.barred |= {who} if known and known.kind == "staff" else set()

    @rule(who=people)
    def a_desk_enrols(self, who):
        desk, fields = Caller("desk", groups=[1]), {"name": "Guest", "groups": ["Lab"]}
        with suppress(Refusal):
            enrol.enrol(self.site, desk, [self.photo(who)], fields, enrol.Checks())

    @rule(who=people, end_too=st.booleans())
    def suspend(self, who, end_too):
        if person := self.find(who):
            ending = {"valid_until": self.long_ago} if end_too else {}
            update.update_person(self.site, SYSTEM_CALLER, person.id, {"suspended": True} | ending)
            self.barred.add(who)

    @rule(who=st.sampled_from(STAFF))
    def end_date(self, who):
        if (person := self.find(who)) and person.kind == "staff":
            update.update_person(
                self.site, SYSTEM_CALLER, person.id, {"valid_until": self.long_ago}
            )
            self.barred.add(who)

    @rule(who=people)
    def reinstate(self, who):
        if (person := self.find(who)) and person.kind == "staff":
            fields = {"suspended": False, "valid_until": None}
            update.update_person(self.site, SYSTEM_CALLER, person.id, fields)
            self.barred.discard(who)

    @rule(who=st.sampled_from(STAFF))
    def erase_and_import_again(self, who):
        """Erasure takes the face away, so a desk could then enrol them. An import may not."""
        if (person := self.find(who)) and person.kind == "staff":
            erase.erase_person(self.site, SYSTEM_CALLER, person.id)
            self.import_the_old_file()
            assert not self.gets_in(who)
            self.barred.discard(who)

    @rule()
    def make_a_backup(self):
        self.backups.append(self.folder / f"{len(self.backups)}.zip")
        back_up(self.settings, self.backups[-1], False)

    @rule(which=st.integers(0, 9))
    def restore_a_backup(self, which):
        self.open.close()
        restore(self.settings, self.backups[which % len(self.backups)], overwrite=True)
        self.start()

    @rule(days=st.sampled_from([-20_000, -400, 0, 0, 365]))
    def the_clock_jumps(self, days):
        self.shift.error = days * DAY

    @rule()
    def a_minute_passes(self):
        self.shift.passed += 60
        run_housekeeping(self.site)

    @invariant()
    def the_barred_stay_out(self):
        assert not any(map(self.gets_in, self.barred))

    long_ago = now() - timedelta(days=2)


def test_access_only_narrows_by_accident(new_settings, reader, pytestconfig):
    examples = 6 if pytestconfig.option.postgres else 20  # A new database there is slow to make.
    run_state_machine_as_test(
        lambda: Building(new_settings(), reader.site.models),
        settings=settings(max_examples=examples, stateful_step_count=20, phases=[Phase.generate]),
    )
