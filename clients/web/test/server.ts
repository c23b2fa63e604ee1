import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BINARY = process.env.CARDHALL_BIN ?? join(import.meta.dirname, "../../../target/debug/cardhall");

/** The real binary, on a port and a database of its own. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "cardhall-web-"));
  private address = "127.0.0.1:0";
  private process: ChildProcess | undefined;

  get url(): string {
    return `http://${this.address}/`;
  }

  /** Starting again keeps the port. */
  async start(options: string[] = [], database = "games.db"): Promise<this> {
    const args = ["serve", "--listen", this.address, "--db", join(this.folder, database), ...options];
    const child = (this.process = spawn(BINARY, args, { stdio: ["ignore", "pipe", "pipe"] }));
    let log = "";
    child.stderr.on("data", (chunk) => (log += chunk));
    const firstLine = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("error", reject).once("close", () => reject(new Error(`${BINARY} ended: ${log}`)));
    });
    this.address = firstLine.replace("listening on ", "");
    return this;
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
