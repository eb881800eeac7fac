"""The routes under `/t/KEY/`."""

from django.urls import path

from tafel.partie.product import PARTIE
from tafel.partie.views import endstand, line, manage, players, sync, table

urlpatterns = [
    path("games", table.add_game, name="games"),
    path("sync", sync.sync, name="sync"),
    path("undo", table.undo, {"back_again": False}, name="undo"),
    path("redo", table.undo, {"back_again": True}, name="redo"),
    path("bock", table.call_bock, name="bock"),
    path("games/<uuid:uid>", line.game, name="game"),
    path("games/<uuid:uid>/insert", line.insert, name="insert"),
    path("games/<uuid:uid>/delete", line.change, {"mend": "strike"}, name="strike"),
    path("games/<uuid:uid>/restore", line.change, {"mend": "restore"}, name="restore"),
    path("games/<uuid:uid>/revert", line.change, {"mend": "revert"}, name="revert"),
    path("players", players.players, name="players"),
    path("series", manage.next_series, name="next_series"),
    path("rules", manage.rules, name="house_rules"),
    path("details", manage.details, name="details"),
    *PARTIE.routes(),
    path("standings", endstand.standings, name="standings"),
    path("result.png", endstand.picture, name="picture"),
    path("stakes", endstand.stakes, name="stakes"),
    path("close", endstand.close, name="close"),
    path("reopen", endstand.reopen, name="reopen"),
    path("revanche", endstand.revanche, name="revanche"),
    path("export.<slug:suffix>", endstand.export, name="export"),
]
