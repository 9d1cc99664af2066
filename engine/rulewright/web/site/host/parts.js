// The parts of the runtime are gzipped.

/** @param {Blob} part */
export const unpacked = (part) => new Response(part.stream().pipeThrough(new DecompressionStream("gzip")));
