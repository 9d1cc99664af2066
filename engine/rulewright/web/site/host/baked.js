// What was put into the page when it was made.

/** @param {string} name */
const baked = (name) => JSON.parse(document.getElementById(`baked-${name}`)?.textContent ?? "null");

export const project = baked("project");

/** @type {Record<string, string>} */
const addresses = baked("parts");
/** @type {Map<string, Promise<Blob>>} */
const fetched = new Map();

/** @param {string} address */
async function fetchPart(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.blob();
}

/** Fetched once and kept, so that an open page needs no network, and outlives its version on the host. @param {string} name */
export function part(name) {
  const blob =
    fetched.get(name) ??
    fetchPart(addresses[name]).catch((cause) => {
      fetched.delete(name);
      throw new Error("Part of this page could not be fetched. Check your connection, and reload the page.", { cause });
    });
  fetched.set(name, blob);
  // It may fail before anyone waits for it.
  blob.catch(() => {});
  return blob;
}

/** What a worker is made from. */
export const RUNTIME = ["worker", "wasm", "stdlib", "engine"];
