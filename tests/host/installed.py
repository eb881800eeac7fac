"""Does an installed command serve all three? python -m tests.host.installed PATH/skat-tafel"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.server import Server


class Installed(Server):
    def command(self, *arguments):
        elsewhere = {"args": [sys.argv[1], *map(str, arguments)], "cwd": self.data.parent}
        return super().command() | elsewhere


def check(server):
    partie, group = server.new(), server.group(["Anna", "Bernd", "Cem"])
    tournament, (table,) = server.tournament(4)
    server.enter(partie, {"points_1": 30})
    server.enter(table, {"points_2": 80})
    for path, german in [(partie, "Werten"), (group, "Kasse"), (tournament, "Serie 1")]:
        page = server.request(path).body.decode()
        assert german in page, path
        files = re.findall(r'"(/(?:static|bundles)/[^"]+)"', page)
        assert files
        for each in [*files, f"{path}export.pdf", f"{path}export.xlsx"]:
            assert server.request(each).status == 200, each
    assert server.request(f"{partie}result.png").status == 200


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Installed(Path(folder) / "data") as installed:
        check(installed)
