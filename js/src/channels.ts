// The names of the channels on which one part of a page speaks to others, in any tab.

/** A quiz or a drill may have changed the progress file. */
export const SHEETS = "bj-widget-sheets";
/** The site's Python could not be loaded. */
export const PYTHON_FAILED = "bj-widget-python-failed";
