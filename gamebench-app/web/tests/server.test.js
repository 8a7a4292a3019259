import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";
import { program, serve } from "./harness.js";

/**
 * `fetch` would not send a `Host` of our choice.
 * @param {string} url
 * @param {Record<string, string>} headers
 */
async function statusWith(url, headers) {
  const [response] = await once(get(url, { headers, agent: false }), "response");
  response.resume();
  return response.statusCode;
}

/**
 * @param {string} url
 * @param {string} body
 */
async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body,
  });
  return `${response.status} ${await response.text()}`;
}

test("a foreign Host or Origin is refused", async (t) => {
  const url = await serve(t, "connect4");
  const { port, origin } = new URL(url);
  for (const path of ["", "api/view"]) {
    assert.equal(await statusWith(url + path, { origin }), 200);
    assert.equal(await statusWith(url + path, { host: `localhost:${port}` }), 200);
    for (const host of [`other.test:${port}`, "localhost.other.test", "localhost:1@other.test"]) {
      assert.equal(await statusWith(url + path, { host }), 403, host);
    }
    for (const origin of ["http://other.test", "null", "http://127.0.0.1:1"]) {
      assert.equal(await statusWith(url + path, { origin }), 403, origin);
    }
  }
});

test("requests are limited in size and time, and name no engine or file", async (t) => {
  const api = `${await serve(t, "connect4")}api`;
  /** @param {unknown} command */
  const send = (command) => post(`${api}/command`, JSON.stringify(command));
  assert.match(await send({ seconds: 3.5 }), /^400 the seconds to think/);
  assert.match(await send({ play: "4".repeat(20_000) }), /^400 the request is larger than 16 KiB/);
  assert.match(await post(`${api}/suite`, "4".repeat(2 ** 20 + 1)), /^400 the file is larger than 1 MiB/);
  assert.match(await post(`${api}/record`, "4".repeat(2 ** 23 + 1)), /^400 the file is larger than 8 MiB/);
  for (const engine of ["ugi:cmd=no-such-program", "alphabeta:weights=no-such-file"]) {
    assert.match(await send({ seats: [engine, "person"] }), /^400 .*unknown player/);
  }
  assert.match(await send({ showCase: 0 }), /^400 no suite/);
  assert.match(await send({ reopen: 1 }), /^400 that game is no longer there/);
  assert.match(await send({ reopen: "../games" }), /^400 invalid type/);
  assert.match(await send({ follow: 7 }), /^400 the game has no such move/);
  assert.match(await send({ showPart: 7 }), /^400/);
  assert.match(await send({ goTo: 2 ** 40 }), /^200/);
  const { revision, history, seats, seconds } = await (await fetch(`${api}/view`)).json();
  assert.deepEqual([revision, history, seats, seconds], [2, [], ["person", "full"], 0.5]);
});

test("a port that is taken is an error", async (t) => {
  const { port } = new URL(await serve(t, "connect4"));
  const second = spawnSync(program("gamebench"), ["serve", "--no-open", "--port", port], {
    encoding: "utf8",
  });
  assert.equal(second.status, 2);
  assert.match(second.stderr, new RegExp(`cannot listen on port ${port}`));
});
