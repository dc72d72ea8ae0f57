import { el, setText } from "tickloom/io/browser";

/** Not every browser counts taps in `detail`. Two this close, in milliseconds and pixels, are a pair. */
const DOUBLE_TAP = { time: 350, distance: 24 };

/**
 * A press often puts another button under the pointer, such as "Really delete" or a move. The second
 * half of a double click or tap must not press that one too.
 */
export function guardAgainstRepeats(root: HTMLElement, signal: AbortSignal): void {
  /** What the button said that the first click of a run was on. */
  let firstLabel: string | undefined;
  let lastTouch: PointerEvent | undefined;
  let isSecondTap = false;

  function noteTouch(event: PointerEvent): void {
    const touch = event.pointerType === "touch" ? event : undefined;
    isSecondTap = touch !== undefined && lastTouch !== undefined && isDoubleTap(lastTouch, touch);
    lastTouch = touch;
  }

  function screenClick(event: MouseEvent): void {
    // From the keyboard.
    if (event.detail === 0) return;
    const label = (event.target as Element).closest("button")?.textContent;
    if (event.detail === 1 && !isSecondTap) firstLabel = label;
    else if (label !== firstLabel) event.stopPropagation();
  }

  const options = { capture: true, signal };
  root.addEventListener("pointerdown", noteTouch, options);
  root.addEventListener("click", screenClick, options);
}

function isDoubleTap(first: PointerEvent, second: PointerEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP.time && distance < DOUBLE_TAP.distance;
}

interface Confirmation {
  /** What the button says after the first press. */
  readonly question: string;
  readonly isNeeded?: () => boolean;
}

/** A button that takes a second press. Turning to anything else withdraws its question. */
export function confirmingButton(
  label: string,
  run: () => void,
  { question, isNeeded = () => true }: Confirmation,
): HTMLButtonElement {
  const element = el(
    "button",
    { className: "tl-button", onclick: press, "data-key": label },
    label,
  );
  let asking: AbortController | undefined;

  function withdraw(): void {
    asking?.abort();
    asking = undefined;
    setText(element, label);
  }

  function press(): void {
    if (asking || !isNeeded()) {
      withdraw();
      run();
      return;
    }
    asking = new AbortController();
    setText(element, question);
    // Not `blur`, since Safari gives a clicked button no focus to lose.
    for (const type of ["click", "focusin"]) {
      const turnAway = ({ target }: Event) => target !== element && withdraw();
      document.addEventListener(type, turnAway, { capture: true, signal: asking.signal });
    }
  }
  return element;
}
