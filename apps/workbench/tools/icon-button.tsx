/** Strokes on a grid of 16 by 16. */
const PATHS = {
  close: "M4 4l8 8M12 4l-8 8",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  find: "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9",
  plot: "M1.5 9C3.5 1 5.5 1 8 8s4.5 7 6.5-1",
  why: "M5 5.5a3 3 0 1 1 4.4 2.65C8.5 8.65 8 9.2 8 10.2M8 13.2v.1",
};

interface Props {
  readonly icon: keyof typeof PATHS;
  readonly label: string;
  readonly pressed?: boolean;
  /** Without it the button is greyed, but keeps the focus. */
  readonly onClick: (() => void) | undefined;
}

export function IconButton({ icon, label, pressed, onClick }: Props) {
  return (
    <button
      type="button"
      class="wb-icon"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
