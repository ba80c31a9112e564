// A web server that only this computer can reach.

import { once } from "node:events";
import { createServer } from "node:http";

/** Listens on `port`, or on any free port if that one is taken. */
export async function serve(handler, port = 0) {
  const server = createServer(handler).listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE" && port !== 0) return serve(handler);
    throw error;
  }
  return { server, origin: `http://127.0.0.1:${server.address().port}` };
}
