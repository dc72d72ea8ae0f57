/** The page's address holds what is open, so that a reload or a link comes back to it. */
export function readAddress(key: string): string | null {
  return new URLSearchParams(location.search).get(key);
}

export function writeAddress(key: string, value: string | null): void {
  history.replaceState(history.state, "", addressWith(key, value));
}

export function addressWith(key: string, value: string | null): URL {
  const url = new URL(location.href);
  if (value === null) url.searchParams.delete(key);
  else url.searchParams.set(key, value);
  return url;
}
