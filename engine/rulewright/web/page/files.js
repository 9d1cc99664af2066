// Files that go in and out.

/** @param {Blob} blob @returns {Promise<string>} */
export function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob]));
  });
}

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

/** It never settles if nothing is chosen. @returns {Promise<{file: string, data: string}[]>} */
export async function upload() {
  // With `accept`, phones grey out YAML files.
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  await new Promise((resolve) => {
    input.onchange = resolve;
    input.click();
  });
  return Promise.all([...(input.files ?? [])].map(async (file) => ({ file: file.name, data: await toBase64(file) })));
}
