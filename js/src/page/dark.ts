// Dark or light: as the learner chose, or else as the device and JupyterLab are.
//
// JupyterLab's own theme is left alone, since that setting is shared with the user's other work.

const CHOICE = "bj-widget:theme";
const device = matchMedia("(prefers-color-scheme: dark)");

export function isDark(): boolean {
  const chosen = localStorage.getItem(CHOICE);
  if (chosen) return chosen === "dark";
  return device.matches || document.body?.dataset.jpThemeLight === "false";
}

/** styles/theme.css follows this attribute. */
export function showTheme(): void {
  document.documentElement.setAttribute("theme", isDark() ? "dark" : "light");
}

export function switchTheme(): void {
  const wanted = !isDark();
  localStorage.removeItem(CHOICE); // Switching back follows the device again.
  if (isDark() !== wanted) localStorage.setItem(CHOICE, wanted ? "dark" : "light");
  showTheme();
}

/** Until the signal, after which JupyterLab's theme decides again. */
export function followTheme(signal: AbortSignal): void {
  const lab = new MutationObserver(showTheme);
  lab.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  device.addEventListener("change", showTheme, { signal });
  signal.addEventListener("abort", () => {
    lab.disconnect();
    document.documentElement.removeAttribute("theme");
  });
  showTheme();
}
