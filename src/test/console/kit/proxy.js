// A bad network between the browser and the service.
import { once } from "node:events";
import { createServer, request as send } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

async function ask(target, { method, url, headers }, body) {
  const [answer] = await once(send(target + url, { method, headers, agent: false }).end(body), "response");
  return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
}

function reply(response, { status, headers, body }) {
  // A browser silently repeats a request that fails on a connection that it has used before.
  response.writeHead(status, { ...headers, connection: "close" }).end(body);
}

/**
 * Starts a proxy to `target` that ends with the test. A fault applies to every request whose "METHOD /path?query"
 * matches its pattern, until its `end()`. Its `hits` counts them, and `met` resolves once the service has answered
 * the first, if it was asked. `requests` lists all that came, as `{line, headers}`.
 */
export async function startProxy(test, target) {
  const faults = new Set();
  const requests = [];

  async function serve(request, response) {
    const line = `${request.method} ${request.url}`;
    requests.push({ line, headers: request.headers });
    const body = await buffer(request);
    const fault = [...faults].findLast(({ pattern }) => pattern.test(line));
    const answer = fault?.withheld ? null : await ask(target, request, body);
    if (!fault) return reply(response, answer);
    fault.hits++;
    fault.meet();
    await fault.act(response, answer, fault);
  }

  function addFault(pattern, act, withheld = false) {
    const fault = { pattern, act, withheld, hits: 0 };
    fault.met = new Promise((resolve) => (fault.meet = resolve));
    fault.ended = new Promise((resolve) => (fault.end = () => resolve(faults.delete(fault))));
    faults.add(fault);
    return fault;
  }

  const server = createServer((request, response) => serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** The service never gets the request. */
    refuse: (pattern) => addFault(pattern, (response) => response.destroy(), true),
    /** The service acts, and the connection is cut in place of its answer. */
    lose: (pattern) => addFault(pattern, (response) => response.destroy()),
    /** The service acts, and the connection stays open and silent for good. */
    hang: (pattern) => addFault(pattern, () => {}),
    /** The service acts, and its answer comes after `millis`, or without them when the fault ends. */
    delay: (pattern, millis) =>
      addFault(pattern, async (response, answer, { ended }) => {
        await (millis === undefined ? ended : sleep(millis));
        reply(response, answer);
      }),
    /** The service acts, and the connection is cut halfway through its answer. */
    cut: (pattern) =>
      addFault(pattern, (response, { status, headers, body }) =>
        response.writeHead(status, headers).write(body.subarray(0, body.length / 2), () => response.destroy()),
      ),
    /** Gives this JSON in the service's place, for an answer that is costly to bring about. */
    answer: (pattern, json, status = 200) =>
      addFault(pattern, (response) => reply(response, { status, headers: {}, body: JSON.stringify(json) }), true),
    /** A gateway answers with a page of its own, and the service never gets the request. */
    fail: (pattern, status = 502) =>
      addFault(pattern, (response) => reply(response, { status, headers: {}, body: "<h1>Bad gateway</h1>" }), true),
  };
}
