// What Go must hear of at any time, and not only while the journal is kept. It goes by the console.

// The throttle of console.js leaves this method alone.
const { dirxml: nativeDirxml } = console;

/** source.go has the same names. @param {'copied' | 'print' | 'passkey' | 'program '} name */
export const signal = (name, detail = '') => nativeDirxml(`\x1f${name}${detail}`);
