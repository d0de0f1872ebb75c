"""A window that offers its arguments for dragging, as a file manager does.

It prints how far the drag has come, and exits when the drag ends.
"""

import sys
from pathlib import Path

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402


def began(_source: Gtk.DragSource, drag: Gdk.Drag) -> None:
    print("began", flush=True)
    drag.connect("notify::selected-action", action_changed)


def action_changed(drag: Gdk.Drag, _property: object) -> None:
    if drag.get_selected_action():
        print("accepted", flush=True)


def main() -> None:
    uris = "".join(Path(name).resolve().as_uri() + "\r\n" for name in sys.argv[1:])
    content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes.new(uris.encode()))
    loop = GLib.MainLoop()
    source = Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY)
    source.connect("drag-begin", began)
    source.connect("drag-end", lambda *_: loop.quit())
    window = Gtk.Window(title="Drag source", decorated=False, default_width=160, default_height=160)
    window.add_controller(source)
    window.present()
    loop.run()


if __name__ == "__main__":
    main()
