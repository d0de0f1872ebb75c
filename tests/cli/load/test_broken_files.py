"""Files that were spoilt on the way, or that hold less than their flags promised."""

import bz2
import gzip
import lzma

from harness import FIXTURES, CliTest

BROKEN = FIXTURES / "broken"
SERVER = FIXTURES / "ghc9.10-server.eventlog"
LOG = SERVER.read_bytes()


def flip(content, offset):
    changed = bytearray(content)
    changed[offset] ^= 4
    return bytes(changed)


def zstd_frame(content, window_log):
    """A frame of one stored block, which declares a window of 2 ** window_log bytes."""
    header = b"\x28\xb5\x2f\xfd\x00" + bytes([(window_log - 10) << 3])
    return header + (len(content) << 3 | 1).to_bytes(3, "little") + content


# More than the 128 KiB that libarchive holds back, and drops when it fails.
SOUND_FRAMES = zstd_frame(LOG[:100_000], 27) + zstd_frame(LOG[100_000:200_000], 27)


class CompressionTest(CliTest):
    def assert_opens_as(self, content, state, warning):
        path = self.write("packed", content)
        done = self.run_cli("summary", path, "--json")
        self.assertIn(f'"{state}"', done.stdout)
        self.assertIn(warning, done.stderr)
        self.assertNotIn("killed", done.stderr)
        return path

    def test_gzip_with_changed_data_fails_its_checksum(self):
        stored = gzip.compress(LOG, 0)
        changed = flip(stored, stored.index(b"GHC-9.10") + 4)
        path = self.assert_opens_as(changed, "damaged", "fails its checksum")
        self.assertEqual(self.ask("summary", path)["events"], self.ask("summary", SERVER)["events"])
        self.run_cli("validate", path, status=1)
        self.assert_opens_as(gzip.compress(changed, 1), "damaged", "fails its checksum")

    def test_no_copy_hides_a_failed_checksum(self):
        path = self.write("packed", flip(gzip.compress(LOG), -6))
        for call in ("cut", path, "-o", "copy"), ("merge", "copy", SERVER, path):
            self.assertIn("unpack it first", self.run_cli(*call, status=1).stderr)
            self.assertFalse((self.folder / "copy").exists())

    def test_heap_profile_fails_its_checksum(self):
        profile = lzma.decompress((FIXTURES / "heap/ghc9.0-leak-hT.hp.xz").read_bytes())
        self.assert_opens_as(flip(gzip.compress(profile), -6), "damaged", "fails its checksum")

    def test_checksum_explains_a_refusal(self):
        stored = gzip.compress(LOG, 0)
        path = self.write("packed", flip(stored, stored.index(b"hdrb")))
        self.assertIn("fails its checksum", self.run_cli("summary", path, status=1).stderr)

    def test_corrupt_and_cut_files_are_told_apart(self):
        for packed in lzma.compress(LOG, preset=0), bz2.compress(LOG, 1):
            late = len(packed) * 3 // 4
            self.assert_opens_as(flip(packed, late), "damaged", "compressed file is damaged (")
            self.assert_opens_as(packed[:late], "truncated", "compressed file is cut short")
        self.assert_opens_as(gzip.compress(LOG, 1)[:9000], "truncated", "file is cut short")

    def test_gzip_members_and_padding(self):
        packed = gzip.compress(LOG[:5000], 1) + gzip.compress(LOG[5000:], 1) + bytes(512)
        self.assertEqual(
            self.run_cli("show", self.write("packed", packed)).stdout,
            self.run_cli("show", SERVER).stdout,
        )

    def test_long_zstd_window_is_not_called_damage(self):
        log = (BROKEN / "no-census.eventlog").read_bytes()
        self.assertEqual(
            self.ask("summary", self.write("usual", zstd_frame(log, 27)))["state"], "complete"
        )
        done = self.run_cli("summary", self.write("long", zstd_frame(log, 31)), status=1)
        self.assertIn("too much memory", done.stderr)
        self.assertNotIn("damaged", done.stderr)

    def test_long_zstd_window_in_a_later_frame_is_not_called_damage(self):
        frames = SOUND_FRAMES + zstd_frame(LOG[200_000:300_000], 31)
        self.assert_opens_as(frames, "truncated", "too much memory")

    def test_corrupt_zstd_gives_its_reason(self):
        frames = SOUND_FRAMES + b"This is not a frame."
        self.assert_opens_as(frames, "damaged", "Unknown frame descriptor")


class SeveralWritersTest(CliTest):
    def test_block_inside_another_is_kept(self):
        events = self.run_cli("show", BROKEN / "interleaved.eventlog").stdout
        self.assertEqual(events.count("cap 1: running thread 2"), 30)
        self.assertNotIn("thread 0", events)

    def test_forked_profile_shows_one_process(self):
        done = self.run_cli("heap", BROKEN / "forked.hp", "--json")
        self.assertIn("Several processes wrote", done.stderr)
        self.assertIn("1048576", done.stdout)
        self.assertNotIn("3145728", done.stdout)

    def test_torn_profile_keeps_the_censuses_before_the_tear(self):
        done = self.run_cli("heap", BROKEN / "two-writers.hp", "--json")
        self.assertRegex(done.stderr, "Line 25 .* 4 whole censuses")
        self.assertNotIn("77777", done.stdout)


class NoCensusTest(CliTest):
    def assert_explained(self, path, pattern):
        self.assertRegex(" ".join(self.run_cli("heap", path).stdout.split()), pattern)
        self.assertRegex(self.run_cli("heap", path, "--json").stderr, pattern)

    def test_short_run(self):
        for name in "no-census.hp", "no-census.eventlog":
            self.assert_explained(BROKEN / name, "ended before the first census.*-i0.01")
        self.assertRegex(self.run_cli("summary", BROKEN / "no-census.hp").stdout, r"time +50.0.ms")

    def test_killed_run(self):
        killed = self.write("killed", (BROKEN / "no-census.eventlog").read_bytes()[:-2])
        self.assert_explained(killed, r"holds no whole census\. Open the \.hp file")

    def test_biography(self):
        old = BROKEN / "old-biography.eventlog"
        self.assert_explained(old, r"-hb censuses only to the \.hp file")
        new = old.read_bytes().replace(b"GHC-8.6.5", b"GHC-9.6.5")
        self.assert_explained(self.write("new", new), "ended before the first census")
        self.assert_explained(self.write("killed", new[:-2]), "written only at exit")

    def test_no_profile(self):
        self.assert_explained(SERVER, "no heap profile.*-hT")
