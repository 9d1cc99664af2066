// The parts of the runtime are gzipped.

/** @param {Blob | ArrayBuffer} part */
export function unpacked(part, type = "") {
  const bytes = /** @type {ReadableStream} */ (new Response(part).body);
  return new Response(bytes.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}
