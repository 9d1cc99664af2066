// Files that go in and out.

/** @param {Blob} blob @param {string} type @returns {Promise<string>} */
export function dataAddress(blob, type) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob], { type }));
  });
}

/** @param {Blob} blob */
export const toBase64 = async (blob) => (await dataAddress(blob, "application/octet-stream")).split(",")[1] ?? "";

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {BlobPart} content @param {string} title @param {string} suffix */
export function download(content, title, suffix) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "rulewright"
  }.${suffix}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Empty if none is chosen. @returns {Promise<{file: string, data: string}[]>} */
export async function upload() {
  // With `accept`, phones grey out YAML files.
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  // Safari may forget one that is not in the document, and the body is redrawn.
  document.head.append(input);
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  input.remove();
  return Promise.all([...(input.files ?? [])].map(async (file) => ({ file: file.name, data: await toBase64(file) })));
}
