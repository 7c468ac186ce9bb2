"""The auction page: it opens the log that the address names, or shows the form that starts an auction."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from nicegui import ui

import selector
from selector.errors import SelectorError
from selector.web.auction_room import AuctionPage
from selector.web.auction_start import AuctionStartForm
from selector.web.elements import box, button, dropdown, text
from selector.web.layout import start_page
from selector.web.tasks import TaskRunner


def _address(**query: object) -> str:
    return f"/auction?{urlencode(query)}"


@dataclass(frozen=True)
class AuctionLogs:
    """The auction logs that the app may open.

    An address names a log, never a path, so that no link can make the app open some other file.
    """

    command_line_log: Path | None

    def _unstarted(self) -> Path | None:
        """The command line's log, if no auction has begun in it."""
        path = self.command_line_log
        return path if path and not selector.AuctionRoom.has_begun(path) else None

    def by_name(self) -> dict[str, Path]:
        """Each log by its file name: the command line's first, then those in Selector's home, newest first."""
        in_home = filter(selector.AuctionRoom.has_begun, selector.AuctionRoom.default_log().parent.glob("*.db"))
        first = [self.command_line_log] if self.command_line_log and not self._unstarted() else []
        found = [*first, *sorted(in_home, key=lambda path: -path.stat().st_mtime)]
        return {path.name: next(each for each in found if each.name == path.name) for path in found}

    def new_path(self) -> Path:
        """Where to write a new auction's log, so that no existing log is replaced."""
        if path := self._unstarted():
            return path
        usual, taken = selector.AuctionRoom.default_log(), self.by_name()
        usual.parent.mkdir(parents=True, exist_ok=True)
        paths = (usual.with_stem(f"{usual.stem}-{n}") if n > 1 else usual for n in count(1))
        return next(path for path in paths if path.name not in taken)

    async def page(self, log: str = "", team: str = "", new: bool = False) -> None:
        main, menu = await start_page("Auction room")
        if not menu:
            return
        with main:
            runner = TaskRunner()
            if (logs := await runner.run("Looking for an auction", self.by_name)) is None:
                return
            if new or (not log and (not logs or self._unstarted())):
                AuctionStartForm(menu, self.new_path, lambda path: ui.navigate.to(_address(log=path.name)))
                return
            name, container = log or next(iter(logs)), box("stack")
            with box("rules"):
                button("Start another auction", lambda: ui.navigate.to(_address(new=True)), "quiet", "add")
                if others := {each: each for each in logs if each != name}:
                    dropdown("Open another", others, None, lambda each: ui.navigate.to(_address(log=each)))
            if name not in logs:
                runner.show_error(SelectorError(f"There is no auction log called '{name[:60]}'."))
                return
            text(f'The command line shares this auction, with --log "{logs[name]}"', "caption", "p")
            ui.navigate.history.replace(_address(log=name, **{"team": team} if team else {}))
            room = await runner.run("Opening the auction", lambda: selector.AuctionRoom(logs[name], team=team or None))
        if room:
            with container:
                await AuctionPage(room, lambda each: ui.navigate.to(_address(log=name, team=each))).refresh()
