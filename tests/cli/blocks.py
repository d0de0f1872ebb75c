"""Builds the blocks of small logs, for tests that decide what each capability has written."""

import struct

from harness import FIXTURES

HEADER = b"".join((FIXTURES / "ghc9.0-server.eventlog").read_bytes().partition(b"datb")[:2])
END = b"\xff\xff"
SECOND = 10**9


def block(time, *events, cap=0):
    body = b"".join(struct.pack(">HQ", id_, time) + payload for id_, payload in events)
    return struct.pack(">HQIQH", 18, time, 24 + len(body), time, cap) + body


def run(thread, status, *messages):
    sent = [(19, struct.pack(">H", len(text)) + text) for text in messages]
    return (1, struct.pack(">I", thread)), *sent, (2, struct.pack(">IHI", thread, status, 0))


def migrate(thread, cap):
    return 4, struct.pack(">IH", thread, cap)


def overlapping_requests(seconds, slow_from):
    """Three workers are always in a request of 0.3 s. One of those takes 1.8 s."""
    blocks = []
    for tick in range(1, seconds * 10):
        thread = 1 + tick % 3
        if thread != 1 or not slow_from < tick < slow_from + 18:
            messages = [b"STOP job", b"START job"] if tick > 3 else [b"START job"]
            blocks.append(block(tick * SECOND // 10, *run(thread, 3, *messages)))
    return blocks
