// The socket, whose other side is viewer.go. This file and the others beside it are served as one script.

/**
 * @typedef {object} ViewReport
 * @property {'' | 'claimed' | 'offered' | 'person'} holder empty for the agent
 * @property {boolean} mayDrive
 * @property {string} reason
 * @property {string} refusal
 * @property {string[] | null} notes
 * @property {{title: string, url: string, current: boolean}[] | null} tabs
 * @property {{at: string, words: string, failure: string}[] | null} steps
 * @property {{id: number, type: string, message: string, default: string, options: {label: string, selected: boolean, disabled: boolean}[] | null} | null} dialog
 */

/** What each status says with which the server closes a socket for good. @type {Record<number, [string, string]>} */
const ENDINGS = {
  4000: ['The session has ended', 'You can close this page.'],
  // A login on the way here drops the fragment.
  4001: location.hash ? ['This link does not work', 'Its session has ended, or a part of the link is missing.']
    : ['Open the link again', 'Its last part is missing, as it is after you have signed in on the way.'],
  4002: ['Too many are watching', 'Load this page again when another has been closed.'],
};

/** In milliseconds. The server sends a report at least every 5 s. */
const SILENCE = 12_000, FIRST_RETRY = 500, LAST_RETRY = 8000;

/** @type {WebSocket | undefined} */
let socket;
/** Whether a picture has been asked for, and has not been drawn. */
let awaitsPicture = false;

/** @param {object} order */
function send(order) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(order));
}

/** A page that nobody sees asks for none, and the filming then stops. */
function askForPicture() {
  if (awaitsPicture || document.hidden) return;
  awaitsPicture = true;
  send({ kind: 'frame' });
}

/** @param {Blob} image */
async function receivePicture(image) {
  try {
    showPicture(await createImageBitmap(image));
  } finally {
    awaitsPicture = false;
    askForPicture();
  }
}

/** @param {number} retry how long to wait if this attempt fails */
function connect(retry) {
  const line = socket = new WebSocket(location.origin.replace('http', 'ws') + location.pathname + location.search);
  const dropped = new AbortController();
  const { signal } = dropped;
  let silence = setTimeout(drop, SILENCE);

  /** @param {number} [status] */
  function drop(status = 0) {
    dropped.abort();
    clearTimeout(silence);
    line.close();
    if (status in ENDINGS) return showBreak('ended', ...ENDINGS[status]);
    showBreak('lost', 'The connection is lost', 'Trying again…');
    setTimeout(connect, retry, Math.min(2 * retry, LAST_RETRY));
  }

  line.addEventListener('open', () => {
    line.send(location.hash.slice(1));
    awaitsPicture = false;
    askForPicture();
  }, { signal });
  line.addEventListener('message', ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(drop, SILENCE);
    retry = FIRST_RETRY;
    if (data instanceof Blob) receivePicture(data);
    else showReport(JSON.parse(data));
  }, { signal });
  line.addEventListener('close', ({ code }) => drop(code), { signal });
}

document.addEventListener('visibilitychange', askForPicture);
addEventListener('hashchange', () => location.reload());
connect(FIRST_RETRY);
