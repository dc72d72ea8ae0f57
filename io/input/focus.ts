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
const BUTTONS = "button, a[href], summary, [role=button], input:not([type=range])";
const ACTIVATING_KEYS = /^(Space|Enter|NumpadEnter)$/;
const ADJUSTING_KEYS = /^(Arrow|Page|Home$|End$)/;

/** The widgets that a pointer has pressed since a key last moved the focus. */
let clicked = new WeakSet<Element>();

/** Whether a key press belongs to a text field, a list or a dialog, and so to no game. */
export function isTyping(event: KeyboardEvent): boolean {
  const target = targetOf(event);
  if (!target) return false;
  if (target.closest("dialog:modal")) return true;
  if (target instanceof HTMLInputElement) return !WIDGETS.includes(target.type);
  return target.isContentEditable || target.matches("textarea, select");
}

/** Whether this is a key that works the focused slider, or a button or link reached by keyboard. */
export function worksWidget(event: KeyboardEvent): boolean {
  if (activatesButton(event)) return !isOnClicked(event);
  const isAdjustable = targetOf(event)?.matches("[type=range], [type=radio]") ?? false;
  return isAdjustable && ADJUSTING_KEYS.test(event.code);
}

/** Whether the key came to a widget that has the focus only because it was clicked. */
export function isOnClicked(event: KeyboardEvent): boolean {
  return isClicked(targetOf(event));
}

export function isClicked(widget: Element | null | undefined): boolean {
  return widget ? clicked.has(widget) : false;
}

/** A clicked button keeps the focus, but the player's next Space or Enter must not press it again. */
export function guardClickedButtons(area: EventTarget, signal: AbortSignal): void {
  function noteClick(target: Element | null | undefined): void {
    const widget = target?.closest(`${BUTTONS}, input`) ?? target?.closest("label")?.control;
    if (widget) clicked.add(widget);
  }

  function guard(event: KeyboardEvent): void {
    if (activatesButton(event) && isOnClicked(event) && !isTyping(event)) event.preventDefault();
  }

  function noteNavigation(event: KeyboardEvent): void {
    const isTab = event.code === "Tab" && !event.defaultPrevented;
    if (isTab || !targetOf(event)?.matches(":focus")) clicked = new WeakSet();
  }

  // Such as the button that started the game.
  noteClick(document.querySelector(":focus:not(:focus-visible)"));
  window.addEventListener("pointerdown", (e) => noteClick(targetOf(e)), { signal, capture: true });
  window.addEventListener("keydown", noteNavigation, { signal });
  // Some browsers click the focused button when Space comes up.
  for (const type of ["keydown", "keyup"]) {
    area.addEventListener(type, (event) => guard(event as KeyboardEvent), { signal });
  }
}

function activatesButton(event: KeyboardEvent): boolean {
  return ACTIVATING_KEYS.test(event.code) && (targetOf(event)?.matches(BUTTONS) ?? false);
}

/** Looks into shadow trees, which `event.target` does not. */
export function targetOf(event: Event): HTMLElement | undefined {
  return event.composedPath().find((target) => target instanceof HTMLElement);
}
