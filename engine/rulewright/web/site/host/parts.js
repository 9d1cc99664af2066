// The parts of the runtime are gzipped blobs. These are the other forms that they are needed in.

/** @param {Blob} part */
export function unpacked(part, type = "") {
  return new Response(part.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });
}

/** @param {Blob} blob @param {string} type @returns {Promise<string>} */
export function dataAddress(blob, type) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob], { type }));
  });
}
