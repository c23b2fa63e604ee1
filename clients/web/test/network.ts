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

/** Changes the page's requests on their way to the server. */
export async function rewriteRequests<Method extends DescMethod>(
  page: Page,
  { name, input }: Method,
  change: (request: MessageShape<Method["input"]>) => void,
): Promise<void> {
  await page.route(`**/${name}`, (route) => {
    const request = fromBinary(input, (route.request().postDataBuffer() as Buffer).subarray(PREFIX_BYTES));
    change(request as MessageShape<Method["input"]>);
    const postData = Buffer.concat([Buffer.alloc(PREFIX_BYTES), toBinary(input, request)]);
    postData.writeUInt32BE(postData.length - PREFIX_BYTES, 1);
    return route.continue({ postData });
  });
}
