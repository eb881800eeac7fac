"""Two phones that have the same form open."""

from playwright.sync_api import expect


def test_settings_ask_only_about_the_field_that_both_have_changed(phone, server):
    settings = f"{server.group(['Anna', 'Bernd', 'Cem'])}settings"
    first, second = phone(settings), phone(settings)
    first.find("[name=name]").fill("Zum Ochsen")
    first.key("stakes", "losses")
    first.tap("main .go")
    first.expect_text("h1", "Zum Ochsen")

    second.find("[name=name]").fill("Zur Post")
    second.find("[name=minimum]").fill("5")
    second.tap("main .go")
    second.expect_text("main h2", "Was soll gelten?")
    expect(second.find(".differences td")).to_have_text(["Zum Ochsen", "Zur Post"])
    second.tap("text=Gespeichertes lassen")
    second.expect_text("h1", "Zum Ochsen")

    second.page.goto(settings)
    expect(second.find("[name=minimum]")).to_have_value("5")
    expect(second.find("[name=stakes][value=losses]")).to_be_checked()


def test_the_stakes_on_the_endstand_ask_and_lead_back_to_it(phone, server):
    path = server.new()
    server.enter(path, {"points_3": -96})
    first, second = phone(f"{path}standings"), phone(f"{path}standings")
    for hands, stakes in ((first, "points"), (second, "losses")):
        hands.tap("#stakes summary")
        hands.key("stakes", stakes)
        hands.tap("#stakes button")
        first.expect_text("#settled", "pro Punkt")

    expect(second.find(".differences td")).to_contain_text(["pro Punkt", "Verlustspielgeld"])
    second.tap("text=Meine Eingabe nehmen")
    second.expect_text("#result", "Cem zahlt 0,50 € in die Kasse")
    assert second.page.url.endswith("standings")
