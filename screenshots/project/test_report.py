import unittest

from report import summary

LOG = '10.0.0.1 [09:00] "GET /a HTTP/1.1" 200 5\n\n10.0.0.2 [09:01] "GET /a HTTP/1.1" 404 9\n'


class Summary(unittest.TestCase):
    def test_hits(self):
        self.assertEqual(summary(LOG)[0], {"/a": 2})

    def test_clients_and_errors(self):
        self.assertEqual(summary(LOG)[1:3], (2, 1))

    def test_slowest(self):
        self.assertEqual(summary(LOG)[3], [(9, "/a"), (5, "/a")])
