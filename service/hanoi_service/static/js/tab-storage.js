// Text that lasts as long as this tab, reloads included.

const inMemory = new Map();

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // Storage is blocked or full, so the text lasts until the next reload.
  }
}

export function recall(name) {
  return inMemory.get(name) ?? withStorage((storage) => storage.getItem(name));
}

export function remember(name, text) {
  forget(name);
  inMemory.set(name, text);
  withStorage((storage) => storage.setItem(name, text));
}

export function forget(name) {
  inMemory.delete(name);
  withStorage((storage) => storage.removeItem(name));
}
