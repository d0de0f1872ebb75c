"""Lists the windows on a display, telling dialogs from the rest, which xdotool cannot do."""

import ctypes
from ctypes import POINTER, byref, c_int, c_long, c_uint, c_ulong, c_void_p
from typing import NamedTuple

IS_VIEWABLE = 2


class Attributes(ctypes.Structure):
    """Xlib's XWindowAttributes."""

    _fields_ = [
        ("x", c_int), ("y", c_int), ("width", c_int), ("height", c_int),
        ("border_width", c_int), ("depth", c_int), ("visual", c_void_p), ("root", c_ulong),
        ("window_class", c_int), ("bit_gravity", c_int), ("win_gravity", c_int),
        ("backing_store", c_int), ("backing_planes", c_ulong), ("backing_pixel", c_ulong),
        ("save_under", c_int), ("colormap", c_ulong), ("map_installed", c_int),
        ("map_state", c_int), ("all_event_masks", c_long), ("your_event_mask", c_long),
        ("do_not_propagate_mask", c_long), ("override_redirect", c_int), ("screen", c_void_p),
    ]  # fmt: skip


class Toplevel(NamedTuple):
    x_id: int
    width: int
    height: int
    is_dialog: bool


xlib = ctypes.CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = c_void_p
xlib.XDefaultRootWindow.restype = c_ulong

# A window may close between two questions about it, and Xlib would exit.
ignore_error = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)(lambda display, error: 0)
xlib.XSetErrorHandler(ignore_error)


class Display:
    def __init__(self, name: str) -> None:
        self._display = c_void_p(xlib.XOpenDisplay(name.encode()))
        if not self._display:
            raise OSError(f"cannot open the display {name}")

    def close(self) -> None:
        xlib.XCloseDisplay(self._display)

    def list_toplevels(self) -> list[Toplevel]:
        """The visible windows from the bottom up, without menus and tooltips."""
        root = c_ulong(xlib.XDefaultRootWindow(self._display))
        other, children, count = c_ulong(), POINTER(c_ulong)(), c_uint()
        xlib.XQueryTree(
            self._display, root, byref(other), byref(other), byref(children), byref(count)
        )
        x_ids = [children[i] for i in range(count.value)]
        xlib.XFree(children)

        found = []
        for x_id in x_ids:
            window, facts = c_ulong(x_id), Attributes()
            has_parent = xlib.XGetTransientForHint(self._display, window, byref(other)) != 0
            xlib.XGetWindowAttributes(self._display, window, byref(facts))
            if facts.map_state == IS_VIEWABLE and not facts.override_redirect:
                found.append(Toplevel(x_id, facts.width, facts.height, has_parent))
        return found
