"""From a link to a playable table: `python -m tests.benchmarks.site SITE [OTHER_SITE ...]`."""

import statistics
import sys
import time
from pathlib import Path

from ..browser.servers import chromium
from ..browser.site import Visit, hosted
from .timing import report

VISITS = 3


def first_visit(browser, site):
    with hosted(site) as (url, sent):
        start = time.perf_counter()
        visit = Visit(browser, f"{url}/lab/index.html?path=00-play.ipynb&mode=single-document")
        visit.first_table()
        seconds = time.perf_counter() - start
        size = sum(path.stat().st_size for path in sent)
        visit.page.context.close()
    return seconds, size / 1e6


if __name__ == "__main__":
    sites = [Path(name) for name in sys.argv[1:]]
    with chromium() as browser:
        runs = [[first_visit(browser, site) for site in sites] for _ in range(VISITS)]
    for site, visits in zip(sites, zip(*runs, strict=True), strict=True):
        seconds, megabytes = map(statistics.median, zip(*visits, strict=True))
        report(f"{site} ({megabytes:.1f} MB)", seconds)
