import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const built = (name: string) => join(import.meta.dirname, "../../../target/debug", name);

export const CARDHALL = process.env.CARDHALL_BIN ?? built("cardhall");
/** A program with a game that the client has never heard of. */
export const OH_HELL = process.env.OH_HELL_BIN ?? built("oh-hell");

/** The real binary, on a port and a database of its own. */
export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "cardhall-web-"));
  private address = "127.0.0.1:0";
  private scheme = "http";
  private process: ChildProcess | undefined;

  constructor(public binary: string) {}

  get url(): string {
    return `${this.scheme}://${this.address}/`;
  }

  /** Starting again keeps the port. */
  async start(options: string[] = [], database = "games.db"): Promise<this> {
    const args = ["serve", "--listen", this.address, "--db", join(this.folder, database), ...options];
    const child = (this.process = spawn(this.binary, args, { stdio: ["ignore", "pipe", "pipe"] }));
    let log = "";
    child.stderr.on("data", (chunk) => (log += chunk));
    const firstLine = await new Promise<string>((resolve, reject) => {
      createInterface(child.stdout).once("line", resolve);
      child.once("error", reject).once("close", () => reject(new Error(`${this.binary} ended: ${log}`)));
    });
    this.address = firstLine.replace("listening on ", "");
    return this;
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
  }

  async restart(options: string[] = [], database?: string): Promise<void> {
    await this.kill();
    await this.start(options, database);
  }

  /** A page that calls through the proxy of `rewriteAnswers` counts as another site's, unless it is named. */
  async restartForProxy(): Promise<void> {
    await this.restart(["--allow-origin", new URL(this.url).origin]);
  }

  /** A browser speaks HTTP/2 only over TLS. */
  async restartWithTls(): Promise<void> {
    const [certificate, key] = [join(this.folder, "cert.pem"), join(this.folder, "key.pem")];
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
    const leaf = ["-addext", "basicConstraints=critical,CA:FALSE"];
    execFileSync("openssl", [...request, ...leaf, "-out", certificate, "-keyout", key], { stdio: "pipe" });
    this.scheme = "https";
    await this.restart(["--tls-cert", certificate, "--tls-key", key]);
  }

  /** Keeps the database as it is now under another name, like a standby that falls behind from here on. */
  async copyDatabase(name: string): Promise<void> {
    await this.kill();
    for (const suffix of ["", "-wal"]) {
      const file = join(this.folder, `games.db${suffix}`);
      if (existsSync(file)) copyFileSync(file, join(this.folder, name + suffix));
    }
    await this.start();
  }

  /** Changes the database while the server is down. */
  async execute(sql: string): Promise<void> {
    await this.kill();
    const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
    execFileSync("python3", ["-c", script, join(this.folder, "games.db"), sql]);
    await this.start();
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
