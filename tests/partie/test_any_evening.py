"""A Partie under any sequence of its actions. Each is sent as its form, and may be refused."""

from dataclasses import replace
from uuid import uuid4

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tafel.models import Quota
from tafel.partie.progress import progress
from tafel.rules.lines import score
from tafel.rules.plain import to_plain
from tests.cast import PASSED, Phone

HOUSE_RULES = [
    "with_kontra",
    "bock_on_60",
    "bock_on_schnapszahl",
    "bock_stacks",
    "ramsch_rounds",
    "hand_lost_single",
]
GAMES = [
    {"game": "herz", "spitzen": 1, "outcome": "lost"},
    {"game": "herz", "spitzen": 1, "augen": 60},
    {"game": "kreuz", "spitzen": 2, "side": "ohne", "schneider": 1, "outcome": "won"},
    {"game": "grand", "spitzen": 1, "hand": 1, "outcome": "won"},
    {"game": "karo", "spitzen": 1, "bid": 24},
    {"game": "null", "ouvert": 1, "outcome": "won", "kontra": 1},
    {"game": "pik", "spitzen": 3, "outcome": "won", "bock": 2},
    {"game": "ramsch", "augen": 70, "jungfrau": 1},
    {"game": "ramsch", "durchmarsch": 1},
]

picks = st.integers(0, 11)  # taken modulo the number of lines or seats that there are
seats = st.integers(1, 4)
house_rules = st.dictionaries(st.sampled_from(HOUSE_RULES), st.just(1)).map(
    lambda chosen: {"with_bock": 1, "with_ramsch": 1} | chosen
)
lines = st.one_of(
    st.builds(lambda game, seat: game | {"declarer": seat}, st.sampled_from(GAMES), seats),
    st.builds(lambda seat, n: {f"points_{seat}": n}, seats, st.sampled_from([18, 111, -48])),
    st.builds(lambda seat: {f"points_{seat}": -70, "ramsch": 1}, seats),
    st.just(PASSED),
)
later = st.sampled_from(["keep", "follow"])
has_lines = precondition(lambda self: self.phone.partie.games.exists())


class Evening(RuleBasedStateMachine):
    @initialize(
        players=st.integers(3, 5),
        scoring=st.sampled_from(["classic", "tournament", "plus", "bierlachs"]),
        length=st.sampled_from([0, 3, 36]),
        rules=house_rules,
        first=st.lists(lines, min_size=3, max_size=5),
    )
    def begin(self, players, scoring, length, rules, first):
        self.scoring = scoring
        self.phone = Phone.start(players, scoring=scoring, length=length, **rules)
        self.phone.get()  # for the cookie by which the server knows that it is one phone
        for line in first:
            self.phone.send(**line)

    def send(self, route, **fields):
        """Whether it changed the Partie. A refusal must change nothing."""
        version, before = self.phone.partie.version, self.everything()
        status = self.phone.post(route, **fields).status_code
        assert status in (200, 302, 409, 422)
        if status != 302:
            assert self.everything() == before
        return self.phone.partie.version != version

    def next_game(self):
        now = progress(self.phone.partie)
        return now.no, now.deal, now.series, now.course.schedule, +now.course.totals

    def columns(self):
        """Of the lines that stand, without those that only count changes and order the rows."""
        rows = self.phone.partie.games.filter(struck=False).values()
        return [row | {"version": None, "position": None} for row in rows]

    def everything(self):
        return self.columns(), self.next_game()

    def route(self, pick):
        uids = self.phone.partie.games.values_list("uid", flat=True)
        return f"games/{uids[pick % len(uids)]}"

    def mend(self, route, **fields):
        """Every mend is taken back, and then made again."""
        before = self.everything()
        if self.send(route, **fields) and self.phone.partie.last_mend:
            after = self.everything()
            self.phone.do("undo")
            assert self.everything() == before
            self.phone.do("redo")
            assert self.everything() == after

    @rule(line=lines, takes_it_back=st.booleans())
    def enter(self, line, takes_it_back):
        before, uid = self.everything(), uuid4()
        if self.send("games", uid=uid, no=self.next_game()[0], **line) and takes_it_back:
            self.phone.do(f"games/{uid}/delete")
            assert self.everything() == before

    @rule(takes_it_back=st.booleans())
    def enter_by_the_outbox(self, takes_it_back):
        def sync(**parcel):
            answer = self.phone.client.post(f"{self.phone.path}sync", parcel, "application/json")
            assert "tafel" in answer.json() and answer.status_code == 200, answer.json()

        now, before, uid = progress(self.phone.partie), self.everything(), uuid4()
        waiting = {
            "uid": uid,
            "fields": "game=eingepasst",
            "played": to_plain(now.deal),
            "points": {},
        }
        sync(after=now.after or None, no=now.no, lines=[waiting])
        assert self.next_game()[0] == now.no + 1
        if takes_it_back:
            sync(withdrawn={"uid": uid})
            assert self.everything() == before

    @has_lines
    @rule(pick=picks, line=lines, later=later)
    def correct(self, pick, line, later):
        self.mend(self.route(pick), later=later, **line)

    @has_lines
    @rule(pick=picks, line=lines)
    def correct_and_revert(self, pick, line):
        def without_history():
            return [row | {"earlier": None} for row in self.columns()], self.next_game()

        before = without_history()
        if self.send(self.route(pick), **line):
            self.phone.do(f"{self.route(pick)}/revert")
            assert without_history() == before

    @has_lines
    @rule(pick=picks, line=lines, where=st.sampled_from(["before", "after"]), later=later)
    def insert(self, pick, line, where, later):
        self.mend(f"{self.route(pick)}/insert", uid=uuid4(), where=where, later=later, **line)

    @has_lines
    @rule(pick=picks, action=st.sampled_from(["delete", "restore", "revert"]), later=later)
    def strike_restore_or_revert(self, pick, action, later):
        self.mend(f"{self.route(pick)}/{action}", later=later)

    @rule(route=st.sampled_from(["undo", "redo"]))
    def undo_or_redo(self, route):
        self.send(route)

    @rule(rounds=st.integers(-1, 2))
    def call_bock(self, rounds):
        self.send("bock", rounds=rounds)

    @rule(field=st.sampled_from(["dealer", "leave", "remove"]), seat=seats)
    def change_a_seat(self, field, seat):
        self.send("players", **{field: seat})

    @rule(field=st.sampled_from(["join", "name_1"]), name=st.sampled_from(["Ute", "Olaf", "Anna"]))
    def seat_or_rename(self, field, name):
        self.send("players", **{field: name})

    @rule()
    def sit_the_other_way_round(self):
        self.send("players", order=",".join(map(str, reversed(self.phone.partie.lineup))))

    @rule(rules=house_rules, length=st.sampled_from([0, 4, 36]))
    def change_the_rules(self, rules, length):
        self.send("rules", scoring=self.scoring, length=length, **rules)

    @rule()
    def next_series(self):
        last = progress(self.phone.partie).last
        self.send("series", number=last.series if last else 1)

    @rule(cents=st.sampled_from(["0,5", "1"]), title=st.sampled_from(["", "Linde"]))
    def set_stakes_and_title(self, cents, title):
        self.send("stakes", stakes="points", per_point=cents)
        self.send("details", title=title)

    @rule()
    def score_and_reopen(self):
        before = self.everything()
        self.phone.do("close")
        self.phone.do("revanche")
        self.phone.do("reopen")
        assert self.everything() == before

    @rule(link=st.sampled_from(["watch", "write"]))
    def replace_a_link(self, link):
        before = self.everything()
        self.phone.path = self.phone.do("replace-link", link=link)["Location"].partition("share")[0]
        assert self.everything() == before

    @invariant()
    def a_stored_line_is_its_own_rescoring(self):
        for game in self.phone.partie.games.all():
            for line in (game.line, *game.earlier_lines):
                assert replace(score(line.entry, line.deal), starts_bock=line.starts_bock) == line

    @invariant()
    def export_and_import_give_the_same_partie(self):
        export = self.phone.get("export.json")
        copy = Phone.importing(export.content)
        assert copy.export() | {"watch_url": ""} == export.json() | {"watch_url": ""}
        copy.partie.delete()
        Quota.objects.all().delete()


@pytest.mark.slow
@pytest.mark.django_db
def test_any_evening():
    # Shrinking a failure would take minutes, and the steps that it prints are few enough.
    quick = settings(max_examples=25, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(Evening, settings=quick)
