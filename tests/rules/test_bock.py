from dataclasses import replace

import pytest

from tafel.rules.bock import Schedule, starts_bock
from tafel.rules.house import Rules
from tests.rules.talk import played, table, typed


def ahead(schedule, size=3, **rules):
    games = schedule.ahead(Rules(with_bock=True, **rules), size)
    return ["R" if game.ramsch_round else game.bock for game in games]


def called(rounds, **rules):
    return Schedule().starting(rounds, Rules(with_bock=True, **rules))


@pytest.mark.parametrize(
    ("trigger", "starts", "does_not"),
    [
        ({"bock_on_60": True}, "Herz mit 1, 60 Augen", "Herz mit 1, 59 Augen"),
        ({"bock_on_kontra": True}, "Herz mit 1, Kontra, verloren", "Herz mit 1, Kontra"),
        ({"bock_on_re": True}, "Herz mit 1, Re", "Herz mit 1, Kontra"),
        ({"bock_on_grand_hand": True}, "Grand mit 1, Hand", "Grand mit 1, Hand, verloren"),
        ({"bock_from_value": 96}, "Grand mit 3", "Grand mit 2, Kontra"),
    ],
)
def test_triggers(trigger, starts, does_not):
    def started(said, **rules):
        return starts_bock(played(said, table(with_bock=True, with_kontra=True, **rules)), {2: 0})

    assert started(starts, **trigger)
    assert not started(does_not, **trigger)
    assert not started(starts)


@pytest.mark.parametrize(
    ("total", "starts"), [(111, True), (-222, True), (121, False), (22, False)]
)
def test_a_schnapszahl_counts_when_it_is_reached(total, starts):
    line = typed(30, 0, 0, deal=table(with_bock=True, bock_on_schnapszahl=True))
    assert starts_bock(line, {1: total, 2: 333}) is starts


def test_rounds_queue_stack_or_bring_a_ramsch_round():
    assert ahead(called(1), size=4) == [2, 2, 2, 2]
    assert ahead(called(2)) == [2] * 6
    assert ahead(called(2), bock_stacks=True) == [4, 4, 4]
    assert ahead(called(1, ramsch_rounds=True), ramsch_rounds=True) == [2, 2, 2, "R", "R", "R"]


def test_a_typed_line_uses_up_a_bock_game_and_eingepasst_does_not():
    schedule, deal = called(1), table(with_bock=True)
    schedule = schedule.after(typed(0, 0, 0, deal=deal))
    schedule = schedule.after(typed(30, 0, 0, deal=deal))
    assert ahead(schedule, size=4) == [2, 2]  # as long as the table was large when it started


def test_a_grand_hand_interrupts_a_ramsch_round():
    schedule = called(1, ramsch_rounds=True)
    deal = table(with_bock=True, ramsch_rounds=True)
    for _ in range(3):
        schedule = schedule.after(played("Null", deal))
    line = played("Grand mit 1, Hand", replace(deal, ramsch_round=True))
    schedule = schedule.after(line)
    assert line.deals_again
    assert ahead(schedule, ramsch_rounds=True) == ["R", "R", "R"]
