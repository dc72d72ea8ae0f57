// What one tab keeps across its reloads. The browser's storage may be full or blocked.

/** False if it could not be kept. */
export function keepInTab(key: string, text: string | undefined): boolean {
  try {
    if (text === undefined) sessionStorage.removeItem(`tickloom-${key}`);
    else sessionStorage.setItem(`tickloom-${key}`, text);
    return true;
  } catch {
    return false;
  }
}

export function keptInTab(key: string): string | undefined {
  try {
    return sessionStorage.getItem(`tickloom-${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}
