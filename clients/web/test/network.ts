import { once } from "node:events";
import { createServer, request as httpRequest } from "node:http";
import type { AddressInfo } from "node:net";
import { type DescMethod, fromBinary, type MessageShape, toBinary } from "@bufbuild/protobuf";
import type { Page } from "playwright-core";

/**
 * Lets calls of a method reach the server, and loses their answers until `mend` is called.
 * `lost` resolves once the server has answered the first.
 */
export async function loseAnswers(page: Page, method: string) {
  let isMended = false;
  let onLost = () => {};
  const lost = new Promise<void>((resolve) => (onLost = resolve));
  await page.route(`**/${method}`, async (route) => {
    if (isMended) return route.continue();
    // A try may be under way when its page goes.
    await route.fetch().catch(() => {});
    await route.abort("connectionreset");
    onLost();
  });
  return { lost, mend: () => void (isMended = true) };
}

export async function loseFirstAnswer(page: Page, method: string): Promise<void> {
  const { lost, mend } = await loseAnswers(page, method);
  void lost.then(mend);
}

/** A gRPC-Web message follows a byte of flags and four of length. */
const PREFIX_BYTES = 5;

function framed(message: Uint8Array): Buffer {
  const frame = Buffer.concat([Buffer.alloc(PREFIX_BYTES), message]);
  frame.writeUInt32BE(message.length, 1);
  return frame;
}

/** Changes the page's requests on their way to the server. */
export async function rewriteRequests<Method extends DescMethod>(
  page: Page,
  { name, input }: Method,
  change: (request: MessageShape<Method["input"]>) => void,
): Promise<void> {
  await page.route(`**/${name}`, (route) => {
    const request = fromBinary(input, (route.request().postDataBuffer() as Buffer).subarray(PREFIX_BYTES));
    change(request as MessageShape<Method["input"]>);
    return route.continue({ postData: framed(toBinary(input, request)) });
  });
}

/** Changes the server's answers on their way to the page, until it closes. A stream's messages pass one by one. */
export async function rewriteAnswers<Method extends DescMethod>(
  page: Page,
  { name, output }: Method,
  change: (answer: MessageShape<Method["output"]>) => void,
): Promise<void> {
  const rewritten = (message: Buffer) => {
    const answer = fromBinary(output, message);
    change(answer as MessageShape<Method["output"]>);
    return framed(toBinary(output, answer));
  };
  const server = new URL(page.url()).origin;
  const proxy = createServer((request, response) => {
    const passed = httpRequest(server + request.url, { method: "POST", headers: request.headers }, (answers) => {
      response.writeHead(answers.statusCode ?? 502, answers.headers);
      let unread = Buffer.alloc(0);
      answers.on("end", () => response.end());
      answers.on("data", (chunk: Buffer) => {
        unread = Buffer.concat([unread, chunk]);
        while (unread.length >= PREFIX_BYTES && unread.length >= PREFIX_BYTES + unread.readUInt32BE(1)) {
          const frame = unread.subarray(0, PREFIX_BYTES + unread.readUInt32BE(1));
          // A frame with a flag is the call's status.
          response.write(frame[0] ? frame : rewritten(frame.subarray(PREFIX_BYTES)));
          unread = unread.subarray(frame.length);
        }
      });
    });
    request.pipe(passed).on("error", () => response.destroy());
    response.on("close", () => passed.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  page.on("close", () => proxy.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  await page.route(`**/${name}`, (route) => route.continue({ url: route.request().url().replace(server, origin) }));
}
