import { createServer } from "node:http";

/** A loopback server on a free port. `handle` gets each request with its whole body, as a Buffer. */
export async function listen(handle) {
  const server = createServer((request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", async () => {
      try {
        await handle(request, response, Buffer.concat(chunks));
      } catch (error) {
        console.error("stand-in:", error);
        response.destroy();
      }
    });
  });
  await new Promise((ready) => server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, ready));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () =>
      new Promise((closed) => {
        server.close(closed);
        server.closeAllConnections();
      }),
  };
}

export function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}
