type Area = "localStorage" | "sessionStorage";

/** Undefined where the browser forbids it, as in a sandboxed frame. */
export function storageOf(area: Area): Storage | undefined {
  try {
    return window[area];
  } catch {
    return undefined;
  }
}

function item(area: Area, key: string) {
  return {
    read: () => storageOf(area)?.getItem(key) ?? undefined,
    write(value: string | undefined): void {
      try {
        if (value === undefined) storageOf(area)?.removeItem(key);
        else storageOf(area)?.setItem(key, value);
      } catch {
        // It is full. Play goes on, and only a reload will miss the value.
      }
    },
  };
}

export const keptName = item("localStorage", "tickloom-online:1:name");

/** For this tab alone, so that a second tab is a second player. */
export const keptKey = (code: string) => item("sessionStorage", `tickloom-online:1:key:${code}`);
