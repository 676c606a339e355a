// A socket that only brings news, and comes back by itself when it is lost.

const GONE = 4404;

/**
 * @param {string} path
 * @param {(message: any) => void} heard
 * @param {(final: boolean) => void} lost It is final if there is nothing more to follow.
 */
export function follow(path, heard, lost, failures = 0) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  socket.onmessage = (event) => {
    failures = 0;
    heard(JSON.parse(event.data));
  };
  socket.onclose = ({ code }) => {
    lost(code === GONE);
    const wait = Math.min(5000, 300 * 2 ** failures) * (0.5 + Math.random());
    if (code !== GONE) setTimeout(follow, wait, path, heard, lost, failures + 1);
  };
}
