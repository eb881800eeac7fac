"""The calculator on its own page."""

from playwright.sync_api import expect

HERZ_AND_A_JACK = "/calculator?game=herz&spitzen=2&outcome=won&card=SJ"


def test_it_keeps_its_game_in_the_address(phone):
    hands = phone("/calculator")
    hands.key("hand")
    hands.key("cell", "null-ouvert")
    hands.key("outcome", "lost")
    hands.key("card", "SJ")
    assert hands.page.url.endswith("?game=null&hand=1&ouvert=1&outcome=lost&card=SJ")
    for each in (hands, phone(hands.page.url)):
        each.expect_text(".worth", "−118")
        expect(each.page.locator("[data-game=herz] td")).to_have_text(["ohne 1", "20", "30"])


def test_the_helps_key_lands_on_the_cards(phone):
    hands = phone("/help")
    hands.tap("text=Mit oder ohne?")
    expect(hands.find("#cards h2")).to_be_in_viewport(ratio=1)
    expect(hands.find(".key:has([value=SJ])")).to_be_in_viewport(ratio=1)


def test_sixty_all_holds_for_one_game_only(phone):
    hands = phone("/calculator")
    hands.key("cell", "herz-2")
    hands.tap("[data-sixty]")
    for each in (phone(hands.page.url), hands):
        each.expect_text(".worth", "−60")
        each.key("cell", "grand-1")
        expect(each.page.locator(".worth")).to_be_empty()
        each.tap("[data-sixty]")
        each.key("outcome", "won")
        each.expect_text(".worth", "+48")


def test_another_language_keeps_the_cards_and_the_game(phone):
    hands = phone("/calculator")
    hands.key("cell", "herz-2")
    hands.key("outcome", "won")
    hands.key("card", "SJ")
    hands.tap("text=English")
    hands.expect_text("h1", "What is the game worth?")
    hands.expect_text(".worth", "+30")
    expect(hands.page.locator("[value=SJ]")).to_be_checked()


def test_what_was_shared_opens_on_its_result(phone):
    cards = phone("/calculator?card=CJ&card=SJ").page.locator("[data-game=grand] td")
    expect(cards).to_have_text(["mit 2", "72", "96"])
    expect(cards.first).to_be_in_viewport(ratio=1)
    game = phone(HERZ_AND_A_JACK).page
    expect(game.locator(".worth")).to_contain_text("+30")
    expect(game.locator(".worth")).to_be_in_viewport(ratio=1)
    expect(game.locator("[value=herz-2]")).to_be_checked()


def test_a_key_hands_the_address_on(phone):
    hands = phone("/calculator")
    hands.key("card", "SJ")
    address = hands.page.url
    hands.tap("text=Kopieren")
    hands.page.goto("/")
    hands.page.press("[name=player] >> nth=0", "ControlOrMeta+v")
    expect(hands.page.locator("[name=player]").first).to_have_value(address)


def test_before_the_script_loads_the_page_reads_well(phone):
    empty = phone("/calculator", java_script_enabled=False)
    assert "None" not in empty.page.content()
    phone(HERZ_AND_A_JACK, java_script_enabled=False).expect_text(".worth", "+30")


def test_a_thirteenth_card_cannot_be_tapped(phone):
    cards = phone("/calculator").page.locator("[name=card]")
    for card in cards.all()[:12]:
        card.tap()
    expect(cards.nth(12)).to_be_disabled()
    cards.first.tap()
    expect(cards.nth(12)).to_be_enabled()


def test_back_leads_to_the_tafel_that_one_came_from(phone, server):
    hands = phone(server.new())
    hands.tap(".menu summary")
    hands.tap(".menu [href='/calculator']")
    hands.key("cell", "herz-2")
    hands.tap("[data-back]")
    hands.expect_text("h1", "Spiel 1")


def test_back_leads_there_after_a_change_of_language_and_deck_too(phone, server):
    hands = phone(server.new())
    hands.tap(".menu summary")
    hands.tap(".menu [href='/calculator']")
    hands.key("cell", "herz-2")
    hands.tap("[data-deck=german]")
    hands.expect_text(".grid", "Schellen")
    hands.tap("text=English")
    hands.expect_text("h1", "What is the game worth?")
    hands.tap("[data-back]")
    hands.expect_totals(0, 0, 0)
