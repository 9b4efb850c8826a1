"""The public shop, UCI Online Retail II: its credit, its download, and how it is recognised."""

import sys
import zipfile
from functools import partial
from pathlib import Path

import numpy as np
lazy import pooch

from proofbox.plumbing.cache import cache_folder, cached_folder
from proofbox.plumbing.errors import InputError

NAME = "UCI Online Retail II"
CURRENCY = "£"
CREDIT = (
    "Data: Online Retail II, by D. Chen (2019), UCI Machine Learning Repository, "
    "https://doi.org/10.24432/C5CG6D, licensed CC BY 4.0."
)
URL = "https://archive.ics.uci.edu/static/public/502/online+retail+ii.zip"
SHA256 = "572e36277c2390fbfde10664750731e0a86f55e33470d91919085f0408e67bfb"
WORKBOOK = "online_retail_II.xlsx"

# The digest of the cleaned lines up to the end of the last label window. Copies differ after that.
DIGEST = "cc020522cc924d17"
DIGEST_END = np.datetime64("2011-12-01")
HISTORY_END = np.datetime64("2011-12-10")


def download() -> Path:
    """The makers' workbook, fetched once and held against its checksum."""
    folder = cache_folder("downloads")
    archive = f"{SHA256[:16]}.zip"
    if not (folder / archive).exists():
        print(f"Downloading {NAME} (first run only) ...", file=sys.stderr)
    pooch.get_logger().setLevel("WARNING")
    fix = f"Fetch {URL} another way, unzip it, and pass the workbook: --data {WORKBOOK}"
    try:
        pooch.retrieve(URL, f"sha256:{SHA256}", archive, folder, progressbar=sys.stderr.isatty())
    except ValueError:
        raise InputError(f"The download of {NAME} has the wrong checksum. {fix}") from None
    except OSError as error:
        cause = type(error).__name__
        raise InputError(f"{NAME} could not be downloaded ({cause}). {fix}") from None
    return cached_folder("downloads", SHA256[:16], partial(_unzip, folder / archive)) / WORKBOOK


def _unzip(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as opened:
        opened.extract(WORKBOOK, folder)
