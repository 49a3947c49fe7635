// A browser may forbid or fill its storage. What we keep there is a convenience, so the app goes on without it.

type Place = 'localStorage' | 'sessionStorage';

export function recall(key: string, place: Place = 'localStorage'): string | undefined {
  try {
    return globalThis[place].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string | undefined, place: Place = 'localStorage'): void {
  try {
    if (value === undefined) globalThis[place].removeItem(key);
    else globalThis[place].setItem(key, value);
  } catch (error) {
    console.warn(`"${key}" could not be stored in this browser.`, error);
  }
}
