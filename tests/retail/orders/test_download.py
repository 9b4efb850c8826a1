"""The download, from a loopback server, of a made-up workbook shaped like the makers'."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pandas as pd
import pytest

from lab_support import request_for
from proofbox.plumbing.errors import InputError
from proofbox.request import Request
from proofbox.retail.labs.dataset import load_dataset
from proofbox.retail.orders import public
from synthetic_shop import make_shop

LINES = make_shop(customers=40, months=17)
LINES["StockCode"] = LINES["StockCode"].str.replace("SKU-1", "1")


def archive():
    """Two sheets that overlap, with number cells and text cells in one column."""
    cells = LINES.assign(Description="A thing")
    for column in ("Invoice", "StockCode"):
        cells[column] = [int(text) if text.isdigit() else text for text in cells[column]]
    workbook, zipped = io.BytesIO(), io.BytesIO()
    with pd.ExcelWriter(workbook) as writer:
        dates = cells["InvoiceDate"]
        cells[dates < "2022-12-10"].to_excel(writer, sheet_name="Year 1", index=False)
        cells[dates >= "2022-11-01"].to_excel(writer, sheet_name="Year 2", index=False)
    with zipfile.ZipFile(zipped, "w") as opened:
        opened.writestr("online_retail_II.xlsx", workbook.getvalue())
    return zipped.getvalue()


class Makers(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Makers) as server:
        server.body, server.status, server.requests = archive(), 200, 0
        monkeypatch.setenv("PROOFBOX_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(public, "URL", f"http://127.0.0.1:{server.server_port}/retail.zip")
        monkeypatch.setattr(public, "SHA256", hashlib.sha256(server.body).hexdigest())
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_it_is_fetched_once_and_reads_as_the_same_lines_do(server, tmp_path):
    expected = load_dataset(request_for(tmp_path, LINES))
    for _ in range(2):
        dataset = load_dataset(Request())
        assert dataset.data == expected.data
        assert dataset.lines.equals(expected.lines)
    assert server.requests == 1


def test_a_damaged_download_or_workbook_is_made_again(server, tmp_path):
    whole = public.download().read_bytes()
    for pattern in ("*.zip", "*.xlsx"):
        [path] = (tmp_path / "cache").rglob(pattern)
        path.write_bytes(whole[:100])
        assert public.download().read_bytes() == whole
    assert server.requests == 2


def test_a_wrong_checksum_is_refused_and_not_kept(server):
    whole, server.body = server.body, server.body[:-1]
    with pytest.raises(InputError, match=r"wrong checksum.*--data online_retail_II\.xlsx"):
        public.download()
    server.body = whole
    assert public.download().is_file()


def test_a_server_error_says_how_to_pass_a_file(server):
    server.status = 503
    with pytest.raises(InputError, match=r"could not be downloaded.*--data"):
        public.download()


def test_offline_it_says_how_to_pass_a_file(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match=r"could not be downloaded.*--data"):
        public.download()
