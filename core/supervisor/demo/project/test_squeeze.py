import unittest

import squeeze
from bench import sample_log


class Squeeze(unittest.TestCase):
    def test_what_is_packed_comes_back(self):
        for data in (b"", b"a", b"a" * 1000, bytes(range(256)) * 3, sample_log(60)):
            self.assertEqual(squeeze.decompress(squeeze.compress(data)), data)

    def test_the_window_fits_the_device(self):
        self.assertLessEqual(squeeze.WINDOW, 2048, "the device has 2 kB for its window")
