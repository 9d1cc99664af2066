// What was put into the page when it was made.

/** @param {string} name */
const baked = (name) => JSON.parse(document.getElementById(`baked-${name}`)?.textContent ?? "null");

export const project = baked("project");

/** @type {Record<string, string>} */
const { manual: manualAddress, ...addresses } = baked("parts");
/** @type {Promise<Record<string, Blob>> | undefined} */
let fetched;
/** @type {Blob | undefined} */
let manual;

/** @param {[string, string]} part @returns {Promise<[string, Blob]>} */
async function fetchPart([name, address]) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return [name, await response.blob()];
}

/** Fetched once and kept, so that an open page needs no network, and outlives its version on the host. */
export function parts() {
  fetched ??= Promise.all(Object.entries(addresses).map(fetchPart)).then(Object.fromEntries, (cause) => {
    fetched = undefined;
    throw new Error("Part of this page could not be fetched. Check your connection, and reload the page.", { cause });
  });
  return fetched;
}

/** It is fetched apart, so that Python does not wait for it. */
export const manualPart = async () => (manual ??= (await fetchPart(["manual", manualAddress]))[1]);
