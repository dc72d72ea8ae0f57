const installed = new Set<string>();

/** Adds a style sheet to the page, once. */
export function installStyles(css: string): void {
  if (installed.has(css)) return;
  installed.add(css);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}
