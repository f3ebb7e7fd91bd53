// A host lets a browser keep files for minutes or days, so a learner who came back would miss the
// teacher's new ones. This runs before JupyterLite, and makes it ask whether each file has changed.

const usualFetch = window.fetch.bind(window);
window.fetch = (url, options) => usualFetch(url, { cache: "no-cache", ...options });

export {};
