/** Styles come as text, so that the workbench needs no file of its own beside its code. */
export function installStyle(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}
