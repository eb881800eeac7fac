"""How long the organiser waits for a draw by lot, with all series planned and the tables laid."""

from time import perf_counter

from common import Server, serving


def seconds(server: Server, players: int, series: int, teams: int) -> float:
    names = (f"Spieler {n}; {f'Verein {n % teams}' if teams else ''}" for n in range(players))
    terms = {"name": "Preisskat", "players": "\n".join(names), "series": series, "seating": "lot"}
    path = server.request("/tournaments/new", terms).headers["Location"]
    start = perf_counter()
    assert server.request(f"{path}series/1/draw", {}).status == 302
    return perf_counter() - start


if __name__ == "__main__":
    with serving() as server:
        for players, goal in ((10, 2), (23, 2), (48, 2), (1000, 10)):
            cases = [(series, teams) for series in (2, 4, 10) for teams in (0, players // 4)]
            worst = max(seconds(server, players, *case) for case in cases)
            print(f"{players} players: at most {worst:.2f} s (goal {goal} s)")
