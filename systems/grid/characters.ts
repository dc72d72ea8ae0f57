const JOINER = "\u200d";
const ATTACHED = String.raw`[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]*`;
/** A flag, or a code point with its accents, skin tone and whatever is joined to it. */
const CHARACTER = new RegExp(
  String.raw`\p{Regional_Indicator}{2}|.${ATTACHED}(?:${JOINER}.${ATTACHED})*`,
  "gsu",
);
/** Editors and keyboards differ on whether they add these after a symbol. */
const VARIATION_SELECTORS = /\ufe0e|\ufe0f/g;

/** Text as the characters that a reader sees, each in one spelling however it was typed. */
export function charactersOf(text: string): string[] {
  return text.replace(VARIATION_SELECTORS, "").normalize("NFC").match(CHARACTER) ?? [];
}
