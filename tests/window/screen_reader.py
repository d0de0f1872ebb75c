"""Reads a program as a screen reader does: through AT-SPI, on a bus of the desktop's own."""

from __future__ import annotations

import subprocess
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from gi.repository import Gio, GLib
from harness import TIMEOUT_SECONDS, Desktop, stop, wait_until

REGISTRY_PROGRAM = "/usr/libexec/at-spi2-registryd"
REGISTRY = "org.a11y.atspi.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
ACCESSIBLE = "org.a11y.atspi.Accessible"


class State(IntEnum):
    """Bits of AtspiStateType."""

    FOCUSABLE = 11
    SELECTED = 23


@dataclass(frozen=True)
class Node:
    """An accessible object. Each property asks the program anew."""

    bus: Gio.DBusConnection
    owner: str
    path: str
    parent: Node | None = field(default=None, compare=False)

    def call(self, method: str, arguments: GLib.Variant | None = None) -> Any:
        interface, _, name = method.rpartition(".")
        return self.bus.call_sync(
            self.owner, self.path, interface, name, arguments, None,
            Gio.DBusCallFlags.NO_AUTO_START, TIMEOUT_SECONDS * 1000, None,
        ).unpack()[0]  # fmt: skip

    def _get(self, name: str) -> Any:
        arguments = GLib.Variant("(ss)", (ACCESSIBLE, name))
        return self.call("org.freedesktop.DBus.Properties.Get", arguments)

    @property
    def name(self) -> str:
        return self._get("Name")

    @property
    def description(self) -> str:
        return self._get("Description")

    @property
    def role(self) -> str:
        return self.call(f"{ACCESSIBLE}.GetRoleName")

    @property
    def children(self) -> list[Node]:
        references = self.call(f"{ACCESSIBLE}.GetChildren")
        return [Node(self.bus, owner, path, self) for owner, path in references]

    def has(self, state: State) -> bool:
        return bool(self.call(f"{ACCESSIBLE}.GetState")[0] >> state & 1)

    def press(self) -> None:
        self.call("org.a11y.atspi.Action.DoAction", GLib.Variant("(i)", (0,)))

    def __repr__(self) -> str:
        above = repr(self.parent) if self.parent else ""
        return f"{above} > {self.role} {self.name[:30]!r}"


def search(node: Node, roles: tuple[str, ...], name: str) -> Node | None:
    """Widgets that vanish during the search are passed over."""
    with suppress(GLib.Error):
        if node.name == name and node.role in roles:
            return node
        return next(filter(None, (search(child, roles, name) for child in node.children)), None)
    return None


class ScreenReader:
    """Programs that start on the desktop after this can be read."""

    def __init__(self, desktop: Desktop) -> None:
        address, self.bus = desktop.start_bus()
        desktop.env |= {"AT_SPI_BUS_ADDRESS": address, "GTK_A11Y": "atspi"}
        registry = subprocess.Popen([REGISTRY_PROGRAM], env=desktop.env, stdout=subprocess.DEVNULL)
        desktop.callback(stop, registry)
        daemon = Node(self.bus, "org.freedesktop.DBus", "/")
        name = GLib.Variant("(s)", (REGISTRY,))
        wait_until(lambda: daemon.call("org.freedesktop.DBus.NameHasOwner", name), what=REGISTRY)
        # Recent GTK sends events only while the registry knows of a listener.
        self.bus.call_sync(
            REGISTRY, "/org/a11y/atspi/registry", REGISTRY, "RegisterEvent",
            GLib.Variant("(sass)", ("object:state-changed:focused", [], "")), None,
            Gio.DBusCallFlags.NO_AUTO_START, TIMEOUT_SECONDS * 1000, None,
        )  # fmt: skip
        self._focus: Node | None = None
        self.bus.signal_subscribe(
            None, "org.a11y.atspi.Event.Object", "StateChanged", None, "focused",
            Gio.DBusSignalFlags.NONE, self._focus_changed,
        )  # fmt: skip

    def _focus_changed(self, bus: Gio.DBusConnection, owner: str, path: str, *event: Any) -> None:
        has_focus = event[-1].get_child_value(1).get_int32()
        if has_focus:
            self._focus = Node(bus, owner, path)

    def focus(self) -> Node | None:
        """What was last announced to have the focus."""
        while GLib.MainContext.default().iteration(False):
            pass
        return self._focus

    def program(self) -> Node:
        """The one program that runs."""
        desktop = Node(self.bus, REGISTRY, ROOT)
        (found,) = wait_until(lambda: desktop.children, lambda all: len(all) == 1, "the program")
        return Node(self.bus, found.owner, found.path)

    def find(self, name: str, *roles: str) -> Node:
        found = wait_until(lambda: search(self.program(), roles, name), what=name)
        assert found is not None
        return found
