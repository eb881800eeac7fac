from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.i18n import set_language

from tafel.views import (
    app,
    calculator,
    details,
    endstand,
    files,
    importing,
    line,
    manage,
    players,
    restoring,
    share,
    start,
    sync,
    table,
)
from tafel.views.group import evenings, home, kasse
from tafel.views.group import files as group_files
from tafel.views.group import manage as group_manage
from tafel.views.tournament import entrants, lists, seats
from tafel.views.tournament import files as tournament_files
from tafel.views.tournament import home as tournament_home
from tafel.views.tournament import manage as tournament_manage

handler400 = "tafel.errors.bad_request"
handler403 = "tafel.errors.forbidden"
handler404 = "tafel.errors.not_found"
handler500 = "tafel.errors.server_error"

# The `events` of a Partie, a group and a tournament are not Django's: see `config.asgi`.
partie = [
    path("", table.tafel, name="tafel"),
    path("games", table.add_game, name="games"),
    path("sync", sync.sync, name="sync"),
    path("undo", table.undo, name="undo"),
    path("redo", table.redo, name="redo"),
    path("bock", table.call_bock, name="bock"),
    path("games/<uuid:uid>", line.game, name="game"),
    path("games/<uuid:uid>/insert", line.insert, name="insert"),
    path("games/<uuid:uid>/delete", line.strike, {"struck": True}, name="strike"),
    path("games/<uuid:uid>/restore", line.strike, {"struck": False}, name="restore"),
    path("games/<uuid:uid>/revert", line.revert, name="revert"),
    path("players", players.players, name="players"),
    path("series", manage.next_series, name="next_series"),
    path("rules", manage.rules, name="house_rules"),
    path("details", details.details, name="details"),
    path("delete", manage.delete, name="delete"),
    path("share", share.share, name="share"),
    path("replace-link", share.replace_link, name="replace_link"),
    path("standings", endstand.standings, name="standings"),
    path("result.png", endstand.picture, name="picture"),
    path("stakes", endstand.stakes, name="stakes"),
    path("close", endstand.close, name="close"),
    path("reopen", endstand.reopen, name="reopen"),
    path("revanche", endstand.revanche, name="revanche"),
    path("export.<slug:suffix>", files.export, name="export"),
    path("group", group_manage.new, name="carry_on"),
]

group = [
    path("", home.home, name="group"),
    path("play", home.play, name="play"),
    path("records", home.records, name="records"),
    path("people/<int:number>", home.member, name="person"),
    path("evenings", evenings.evenings, name="evenings"),
    path("results", evenings.new_result, name="new_result"),
    path("results/<uuid:uid>", evenings.result, name="result"),
    path("results/<uuid:uid>/delete", evenings.delete_result, name="delete_result"),
    path("partien", evenings.add_partie, name="add_partie"),
    path("kasse", kasse.kasse, name="kasse"),
    path("kasse/<uuid:uid>/delete", kasse.delete_payment, name="delete_payment"),
    path("settings", group_manage.settings, name="group_settings"),
    path("members", group_manage.people, name="members"),
    path("members/<int:number>", group_manage.edit_member, name="edit_member"),
    path("share", group_manage.share, name="group_share"),
    path("replace-link", group_manage.replace_link, name="group_replace_link"),
    path("delete", group_manage.delete, name="group_delete"),
    path("import", group_files.import_results, name="group_import"),
    path("import/preview", group_files.import_results, {"previews": True}, name="group_preview"),
    path("export.<slug:suffix>", group_files.export, name="group_export"),
    path("tournament", tournament_manage.new, name="group_tournament"),
]

series = [
    path("draw", tournament_home.draw, name="draw"),
    path("seats", seats.seats, name="seats"),
    path("seats.pdf", tournament_files.seats, name="seats_pdf"),
    path("cards.pdf", tournament_files.cards, name="cards_pdf"),
    path("lists.pdf", tournament_files.lists, name="series_lists_pdf"),
    path("tables/<int:table>", lists.tafel, name="table"),
    path("tables/<int:table>/result", lists.result, name="table_result"),
    path("tables/<int:table>/reopen", lists.reopen, name="table_reopen"),
    path("tables/<int:table>/replace-link", lists.replace_link, name="table_replace_link"),
]

tournament: list[URLPattern | URLResolver] = [
    path("", tournament_home.home, name="tournament"),
    path("clock", tournament_home.clock, name="clock"),
    path("result", tournament_home.result, name="tournament_result"),
    path("entrants", entrants.entry_list, name="entrants"),
    path("entrants/<int:number>", entrants.entrant, name="entrant"),
    path("series/<int:series>/", include(series)),
    path("settings", tournament_manage.settings, name="tournament_settings"),
    path("share", tournament_manage.share, name="tournament_share"),
    path("replace-link", tournament_manage.replace_link, name="tournament_replace_link"),
    path("delete", tournament_manage.delete, name="tournament_delete"),
    path("lists.pdf", tournament_files.lists, name="lists_pdf"),
    path("export.<slug:suffix>", tournament_files.export, name="tournament_export"),
]

urlpatterns = [
    path("", start.start, name="start"),
    path("new", start.new, name="new"),
    path("import", importing.import_list, name="import"),
    path("import/preview", importing.preview_list, name="preview"),
    path("groups/new", group_manage.new, name="new_group"),
    path("groups/restore", restoring.restore, name="restore_group"),
    path("tournaments/new", tournament_manage.new, name="new_tournament"),
    path("tournaments/restore", restoring.restore, name="restore_tournament"),
    path("open", start.open_link, name="open_link"),
    path("calculator", calculator.calculator, name="calculator"),
    path("help", calculator.help_page, name="help"),
    path("language", set_language, name="set_language"),
    path("healthz", app.healthz, name="healthz"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("bundles/<slug:build>/tafel.js", app.script, name="script"),
    path("bundles/<slug:build>/tafel.css", app.styles, name="styles"),
    re_path(r"^e/(?P<key>[-_0-9A-Za-z]+)/", include(tournament)),
    re_path(r"^g/(?P<key>[-_0-9A-Za-z]+)/", include(group)),
    re_path(r"^t/(?P<key>[-_0-9A-Za-z]+)/", include(partie)),
]
