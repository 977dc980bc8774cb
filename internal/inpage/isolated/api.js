// What Go may call. This file comes last.

/**
 * Gives a function the calling convention of provider.Script: JSON text in and
 * out, with a refusal as a result and not as an exception.
 * @type {(method: (options: any, nodes: (Node | null)[]) => unknown) => (options: string, ...nodes: (Node | null)[]) => Promise<string>}
 */
const exposed = (method) => async (options, ...nodes) => {
  resetCaches();
  try {
    return JSON.stringify({ result: await method(JSON.parse(options), nodes) });
  } catch (error) {
    if (error instanceof Refuse) return JSON.stringify({ refusal: { kind: error.kind, reason: error.message, hover: error.hover } });
    throw error;
  }
};

const api = {
  ...Object.fromEntries(Object.entries({
    // For inpage.Actor.
    acceptsDrop, addFilePart, aim, arm, blurOf, checkUsable, chooseOption, clickDoubt, commandKeyIgnored, directWork, dragOutcome, dropArea,
    fileTaker, focusOn, folderListed, probe, reveal, scrollPanel, setFiles, throughFrame,
    beginSweep, endSweep, panelBand, sweepOutcome, sweepTo, uncover,
    // For inpage.Typist.
    aimAtCaret, aimAtField, enterAtCaret, enterField, findText, focusField, focusIsOnPassword, insertBulk, pasteIntoEditor, readBack, readBackTyped,
    selectText, selectWholeEditor, selectedText, tookPaste, writeField,
    // For inpage.Reader.
    assets, extent, focusedFrame, frameOrigin, likeness, loaded, measure, pageFacts, pathsTo, query, readable, rects, setListeners, snapshot, storedItem,
    /** @param {{target: Binding}} options */
    check: ({ target }) => Boolean(resolve(target)),
    /** @param {unknown} _ @param {(Node | null)[]} roots */
    adoptRoots: (_, roots) => roots.forEach(adoptRoot),
  }).map(([name, method]) => [name, exposed(method)])),

  // These return elements, for provider.Script.Inspect.
  suspects: takeSuspects,
  fileInput: () => [fileInput],
  /** @param {string} list of IDs */
  elements: (list) => JSON.parse(list).map((/** @type {number} */ id) => nodeOf(id) ?? null).map((/** @type {Node | null} */ node) => node && elementOf(node)),
};
