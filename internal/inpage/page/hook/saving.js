// No program can answer the picker of showSaveFilePicker. So the page gets a file
// in memory at once, and what it writes there becomes a download.

import { wrap } from './wrap.js';

/** @type {(file: File) => void} */
function download(file) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Stands in for a FileSystemWritableFileStream. @type {(content: Blob, onClose: (content: Blob) => void) => WritableStream} */
function writableOver(content, onClose) {
  let at = 0;
  /** @type {(size: number) => Blob} */
  const resized = (size) => new Blob([content.slice(0, size), new Uint8Array(Math.max(0, size - content.size))]);
  const stream = new WritableStream({
    write(chunk) {
      const { type, data, position, size } = chunk.type && !(chunk instanceof Blob) ? chunk : { type: 'write', data: chunk, position: at, size: 0 };
      at = type === 'truncate' ? Math.min(at, size) : position ?? at;
      if (type === 'truncate') content = resized(size);
      if (type !== 'write') return;
      const part = new Blob([data]);
      content = new Blob([resized(at), part, content.slice(at + part.size)]);
      at += part.size;
    },
    close: () => onClose(content),
  });
  /** @param {unknown} chunk */
  function write(chunk) {
    const writer = stream.getWriter();
    const written = writer.write(chunk);
    writer.releaseLock();
    return written;
  }
  return Object.assign(stream, {
    write,
    seek: (/** @type {number} */ position) => write({ type: 'seek', position }),
    truncate: (/** @type {number} */ size) => write({ type: 'truncate', size }),
  });
}

/** Stands in for a FileSystemFileHandle. Its methods are inherited, so that a page can still store it. @param {string} name */
function handleOf(name) {
  let file = new File([], name);
  const granted = () => Promise.resolve('granted');
  const methods = {
    getFile: () => Promise.resolve(file),
    createWritable: ({ keepExistingData = false } = {}) => Promise.resolve(writableOver(keepExistingData ? file : new Blob(), (content) => download(file = new File([content], name)))),
    queryPermission: granted,
    requestPermission: granted,
  };
  return Object.assign(Object.create(methods), { kind: 'file', name });
}

wrap(window, 'showSaveFilePicker', {
  apply(_, __, [options]) {
    const [extension = ''] = Object.values(options?.types?.[0]?.accept ?? {}).flat();
    return Promise.resolve(handleOf(options?.suggestedName || `download${extension}`));
  },
});
