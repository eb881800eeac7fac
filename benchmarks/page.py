"""In Chromium: the bytes of a first visit to a 48-game Tafel, and the time from tap to paint."""

from contextlib import ExitStack
from statistics import median, quantiles

from common import NAMES, Hands, chromium, evening, serving

from tests.relay import Relay

# The value must be in the page by the first frame after the tap; the timer runs once it is painted.
WATCH_TAPS = """() => {
  window.taps = [];
  let before;
  const shown = () => document.querySelector("[value=won]").textContent;
  addEventListener("pointerdown", () => (before = shown()));
  addEventListener("pointerup", ({ timeStamp }) => {
    let frames = 0;
    const frame = () => requestAnimationFrame(() => {
      frames += 1;
      if (shown() === before) frame();
      else setTimeout(() => taps.push([frames, performance.now() - timeStamp]));
    });
    frame();
  });
}"""


def main() -> None:
    with serving() as server, chromium.launched() as browser, ExitStack() as relays:
        path = server.new(NAMES[:4])
        server.enter(path, *evening(48))
        for host, label in [(chromium.LAN_HOST, "plain http"), ("localhost", "with offline copy")]:
            page = chromium.phone(browser).new_page()
            relay = relays.enter_context(Relay(server.port))
            page.goto(f"http://{host}:{relay.port}{path}")
            page.wait_for_timeout(3000)
            print(f"first load, {label}: {relay.sent / 1000:.1f} kB")

        hands, requests = Hands(page), []
        page.on("request", lambda request: requests.append(request.url))
        page.evaluate(WATCH_TAPS)
        hands.key("declarer", 2)
        for cell in ["herz-2", "grand-1", "null", "pik-3"] * 25:
            hands.key("cell", cell)
            page.wait_for_timeout(50)
        frames, times = zip(*page.evaluate("taps")[1:], strict=True)
        print(
            f"tap to painted value: at most {max(frames)} frame(s), median {median(times):.0f} ms,"
            f" p95 {quantiles(times, n=20)[-1]:.0f} ms, {len(requests)} requests"
        )


if __name__ == "__main__":
    main()
