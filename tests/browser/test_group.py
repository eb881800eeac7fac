"""A Skatrunde's evening on the phone."""

from playwright.sync_api import expect


def test_from_founding_to_the_table_with_five_taps_for_an_evening(phone, server):
    hands = phone("/")
    hands.tap("text=Skatrunde gründen")
    hands.find("[name=name]").fill("Freitagsrunde")
    hands.find("[name=member]").fill("Anna\nBernd\nCem\nDörte\nEmil")
    hands.tap("main .go")
    hands.expect_text("h1", "Freitagsrunde")
    path = hands.page.url.partition(str(server.port))[2]
    watcher = phone(server.watch(path))

    hands.taps = 0
    for name in ("Dörte", "Anna", "Cem", "Bernd"):
        hands.key("player", name)
    hands.expect_text(".attendance label:has([value=Cem])", "3")
    hands.tap("text=Partie beginnen")
    assert hands.taps == 5
    expect(hands.find("thead .name")).to_have_text(["Dörte", "Anna", "Cem", "Bernd"])
    hands.type(2, 48)
    hands.saved()
    watcher.expect_text("#running", "Anna 48")

    hands.tap(".menu summary")
    hands.tap("text=Spieler und Geber")
    hands.tap("[data-join=Emil]")
    expect(hands.find("[name=join]")).to_have_value("Emil")
    hands.tap(".back")
    hands.tap(".bar >> text=Werten")
    hands.tap("button >> text=Jetzt werten")
    watcher.expect_text("#ranking li >> nth=0", "Anna")
    hands.tap("text=Zur Skatrunde")
    expect(hands.find(".attendance")).to_be_visible()


def test_a_result_from_paper_with_a_name_that_is_new(phone, server):
    path = server.request("/groups/new", {"name": "Linde", "member": ["Anna", "Jörg"]}).headers[
        "Location"
    ]
    hands = phone(f"{path}results")
    for row, (name, total) in enumerate([("Anna", "900"), ("Gerd", "-40")]):
        hands.find(f"[name=player] >> nth={row}").fill(name)
        hands.find(f"[name=total] >> nth={row}").fill(total)
    hands.tap("main .go")
    hands.expect_text("main [role=alert]", "„Gerd“ gehört nicht")
    hands.key("add", "guest")
    hands.expect_text(".known", "Gerd −40")
