/** The inputs that take no text. */
const WIDGETS = [
  "button",
  "checkbox",
  "color",
  "file",
  "image",
  "radio",
  "range",
  "reset",
  "submit",
];
const ACTIVATING_KEYS = /^(Space|Enter|NumpadEnter)$/;
const ADJUSTING_KEYS = /^(Arrow|Page|Home$|End$)/;

/** Whether a key press belongs to a text field, a list or a dialog, and so to no game. */
export function isTyping(event: KeyboardEvent): boolean {
  const target = targetOf(event);
  if (!target) return false;
  if (target.closest("dialog:modal")) return true;
  if (target instanceof HTMLInputElement) return !WIDGETS.includes(target.type);
  return target.isContentEditable || target.matches("textarea, select");
}

/** Whether this is a key that works the focused button, link or slider. */
export function worksWidget(event: KeyboardEvent): boolean {
  const target = targetOf(event);
  if (!target) return false;
  if (ACTIVATING_KEYS.test(event.code)) {
    return target.matches("button, a[href], summary, [role=button], input:not([type=range])");
  }
  return ADJUSTING_KEYS.test(event.code) && target.matches("[type=range], [type=radio]");
}

/** Looks into shadow trees, which `event.target` does not. */
export function targetOf(event: Event): HTMLElement | undefined {
  return event.composedPath().find((target) => target instanceof HTMLElement);
}
