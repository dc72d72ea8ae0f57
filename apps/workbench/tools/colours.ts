const theme = getComputedStyle(document.documentElement);
const colour = (name: string) => theme.getPropertyValue(`--tl-${name}`).trim();

/** The theme's colours, for canvases, which cannot read custom properties. */
export const COLOURS = {
  text: colour("text"),
  muted: colour("muted"),
  line: colour("line"),
  accent: colour("accent"),
  onAccent: colour("on-accent"),
  cool: colour("cool"),
  good: colour("good"),
  bad: colour("bad"),
};

/** For the lines of a plot, in turn. */
export const SERIES = [COLOURS.cool, COLOURS.accent, "#ff6fa5", COLOURS.good, "#a98bff", "#f2e27a"];
