"""Waits on a site: `python -m tests.benchmarks.site SITE [OTHER_SITE ...]`."""

import statistics
import sys
from pathlib import Path

from ..browser.page import Reader
from ..browser.servers import chromium
from ..browser.site import hosted
from .timing import seconds

TURNS = 3
WORDS = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def measures(browser, site):
    with hosted(site) as (url, sent):
        page = browser.new_context().new_page()

        def visit():
            page.goto(url)
            page.locator(".bj-deal").wait_for(timeout=120_000)

        found = {"first visit, s": seconds(visit), "first paint, s": page.evaluate(WORDS)}
        found["download, MB"] = sum(path.stat().st_size for path in sent) / 1e6
        page.wait_for_timeout(15_000)  # While the rest of the site is stored.
        found["second visit, s"] = seconds(visit)
        page.context.close()
    return found


def lesson_10(browser, site):
    with hosted(site) as (url, _):
        reader = Reader(browser, f"{url}/lab/index.html?path=10-counting-and-the-long-run.ipynb")
        waits = []
        while reader.onward.text_content() == "Continue":
            waits.append(seconds(reader.go_on))
        reader.close()
    return f"lesson 10: {sum(waits):.0f} s, and its longest steps {sorted(waits)[-3:]}"


if __name__ == "__main__":
    sites = [Path(name) for name in sys.argv[1:]]
    with chromium() as browser:
        turns = [[measures(browser, site) for site in sites] for _ in range(TURNS)]
        for site, runs in zip(sites, zip(*turns, strict=True), strict=True):
            print(site, lesson_10(browser, site))
            for name in runs[0]:
                values = sorted(run[name] for run in runs)
                middle = statistics.median(values)
                print(f"  {name}: {middle:.1f} ({values[0]:.1f} to {values[-1]:.1f})")
