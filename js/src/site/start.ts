// Runs as the site's page is read, seconds before JupyterLite has loaded.

import { showTheme } from "../page/dark";
import { startPythonEarly } from "./head-start";

// A host lets a browser keep files for minutes or days, so a learner who came back would miss the
// teacher's new ones. This makes JupyterLite ask whether each file has changed.
const usualFetch = window.fetch.bind(window);
window.fetch = (url, options) => usualFetch(url, { cache: "no-cache", ...options });

performance.setResourceTimingBufferSize(2000); // store.ts reads what was loaded.
showTheme();

// On a first visit there is no service worker yet, which Python needs for the learner's files.
const loader = document.getElementById("bj-poster")?.dataset.loader;
if (navigator.serviceWorker?.controller) startPythonEarly(`../${loader}`);

// bj_widget/cli/site/build.py has written each notebook's opening into the page.
const asked = new URLSearchParams(location.search).get("path");
const openings = [...document.querySelectorAll<HTMLTemplateElement>("#bj-poster template")];
const opening = openings.find(({ dataset }) => dataset.path === asked) ?? openings[0];
opening?.replaceWith(opening.content);
