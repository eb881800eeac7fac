"""In Chromium: the bytes of a first visit to a 48-game Tafel, and the time from tap to paint."""

import socket
import threading
from contextlib import suppress
from statistics import median, quantiles

from common import NAMES, Hands, chromium, evening, serving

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


class Meter:
    """A relay on loopback that counts what the server sends: headers, service worker and all."""

    def __init__(self, port: int) -> None:
        self.sent: list[int] = []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port: int) -> None:
        while True:
            browser, server = (
                self.listener.accept()[0],
                socket.create_connection(("127.0.0.1", port)),
            )
            for ends in [(browser, server, []), (server, browser, self.sent)]:
                threading.Thread(target=self.relay, args=ends, daemon=True).start()

    def relay(self, source: socket.socket, target: socket.socket, sizes: list[int]) -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                sizes.append(len(chunk))
                target.sendall(chunk)


def main() -> None:
    with serving() as server, chromium.launched() as browser:
        path = server.new(NAMES[:4])
        server.enter(path, *evening(48))
        for host, label in [(chromium.LAN_HOST, "plain http"), ("localhost", "with offline copy")]:
            meter, page = Meter(server.port), chromium.phone(browser).new_page()
            page.goto(f"http://{host}:{meter.port}{path}")
            page.wait_for_timeout(3000)
            print(f"first load, {label}: {sum(meter.sent) / 1000:.1f} kB")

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
