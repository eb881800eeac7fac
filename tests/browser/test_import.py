"""Importing a sheet on a phone."""

from playwright.sync_api import expect

PAD = """Anna\tBernd\tCem\tDora\tSpiel
\t30\t\t\t30
\t\t\t72\t72
-54\t\t\t\t-54
\t\t\t120\t48
-21\t\t\t\t33"""


def test_each_tap_in_the_preview_shows_in_the_endstand(phone, server):
    hands = phone("/import", width=320, height=568)
    hands.find("[name=text]").fill(PAD)
    hands.tap("text=Vorschau zeigen")
    hands.expect_text(".result", "Dora 120")
    hands.tap("text=Einzelne Spiele")
    hands.expect_text(".result", "Dora 192")
    hands.tap("text=Laufende Summen >> nth=-1")
    hands.expect_text(".result", "Dora 120")
    hands.tap("#row-6")
    hands.expect_text(".result", "4 Spiele")
    expect(hands.page.locator("#row-6")).to_be_in_viewport()
    hands.find("#column-E1").focus()
    hands.pick("#column-E1", "E1=ignored")
    hands.expect_text(".as-read", "Spalte E („Spiel“)")
    expect(hands.page.locator("#column-E1")).to_be_in_viewport()
    hands.tap("text=Namen, Titel und Datum")
    hands.find("[name=name_C1]").fill("Clara")
    hands.tap("[name=store]")
    hands.expect_totals(-54, 30, 0, 120)
    hands.expect_text("thead", "Clara")
