// Baseline: Algolike served by boardgame.io 0.50.2, played by random bots over loopback.
//   npm ci
//   node boardgameio.js [games in flight] [seconds] [memory|flatfile]
// Prints one JSON line. The server is a child process, so its CPU time is its own.
const { fork } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const byNumber = (a, b) => a.number - b.number;
const conceal = (card) => (card.up ? card : { up: false });

const algolike = {
  name: 'algolike',
  minPlayers: 2,
  maxPlayers: 2,
  setup: ({ random }) => {
    const deck = random.Shuffle([...Array(12).keys()]);
    const deal = () => deck.splice(0, 2).map((number) => ({ number, up: false })).sort(byNumber);
    const hands = [deal(), deal()];
    return { hands, drawn: deck.shift(), deck };
  },
  turn: { maxMoves: 1 },
  moves: {
    attack: {
      client: false,
      move: ({ G, playerID }, own, target, guess) => {
        const mine = G.hands[+playerID];
        const card = G.hands[1 - playerID][target];
        const hit = card.number === guess;
        if (hit) card.up = true;
        if (G.drawn !== null) {
          mine.push({ number: G.drawn, up: !hit });
          mine.sort(byNumber);
        } else if (!hit) mine[own].up = true;
        G.drawn = G.deck.length ? G.deck.shift() : null;
      },
    },
  },
  endIf: ({ G }) => {
    const loser = G.hands.findIndex((hand) => hand.every((card) => card.up));
    if (loser >= 0) return { winner: String(1 - loser) };
  },
  playerView: ({ G, ctx, playerID }) => ({
    deck: G.deck.length,
    drawn: ctx.currentPlayer === playerID ? G.drawn : null,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.map(conceal))),
  }),
};

async function serve(storage, dir) {
  const { Server, FlatFile } = require('boardgame.io/server');
  const db = storage === 'flatfile' ? new FlatFile({ dir, logging: false }) : undefined;
  const server = Server({ games: [algolike], origins: [false], db });
  const listen = server.app.listen;
  server.app.listen = (port, ready) => listen.call(server.app, port, '127.0.0.1', ready);
  const { appServer } = await server.run(0);
  process.on('message', () => process.send({ cpu: process.cpuUsage(), rss: process.memoryUsage().rss }));
  process.send({ port: appServer.address().port });
}

async function load(inFlight, seconds, storage) {
  const io = require('socket.io-client');
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'bgio-'));
  const env = { ...process.env, NODE_ENV: 'production' };
  const child = fork(__filename, ['serve', storage, dir], { env, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  const reply = () => new Promise((resolve) => child.once('message', resolve));
  const usage = () => (child.send('usage'), reply());
  const base = `http://127.0.0.1:${(await reply()).port}`;
  const post = (route, body) =>
    fetch(`${base}/games/algolike${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    }).then((response) => response.json());
  const pick = (items) => items[Math.floor(Math.random() * items.length)];
  const faceDown = (hand) => hand.flatMap((card, at) => (card.up ? [] : [at]));
  let latencies = [];
  let games = 0;

  function playSeat(socket, matchID, playerID, credentials) {
    return new Promise((finished) => {
      let sentAt = null;
      const onState = (id, state) => {
        if (id !== matchID) return;
        if (sentAt !== null) latencies.push(performance.now() - sentAt);
        sentAt = null;
        if (state.ctx.gameover) return finished();
        if (state.ctx.currentPlayer !== playerID) return;
        const { hands } = state.G;
        const args = [pick(faceDown(hands[+playerID])), pick(faceDown(hands[1 - playerID])), Math.floor(Math.random() * 12)];
        sentAt = performance.now();
        socket.emit('update', { type: 'MAKE_MOVE', payload: { type: 'attack', args, playerID, credentials } }, state._stateID, matchID, playerID);
      };
      socket.off('sync').on('sync', (id, info) => onState(id, info.state));
      socket.off('update').on('update', onState);
      socket.emit('sync', matchID, playerID, credentials, 2);
    });
  }

  async function table() {
    const sockets = [0, 1].map(() => io(`${base}/algolike`, { transports: ['websocket'], forceNew: true }));
    for (;;) {
      const { matchID } = await post('/create', { numPlayers: 2 });
      const seats = [];
      for (const playerID of ['0', '1']) seats.push(await post(`/${matchID}/join`, { playerID, playerName: playerID }));
      await Promise.all(seats.map((seat, at) => playSeat(sockets[at], matchID, String(at), seat.playerCredentials)));
      games += 1;
    }
  }

  const sleep = (s) => new Promise((resolve) => setTimeout(resolve, s * 1000));
  for (let n = 0; n < inFlight; n += 1) table().catch(() => {});
  await sleep(3);
  const before = await usage();
  latencies = [];
  games = 0;
  await sleep(seconds);
  const sorted = [...latencies].sort((a, b) => a - b);
  const finished = games;
  const after = await usage();
  const cpu = after.cpu.user + after.cpu.system - before.cpu.user - before.cpu.system;
  const quantile = (q) => +sorted[Math.floor(q * (sorted.length - 1))].toFixed(2);
  console.log(JSON.stringify({
    peer: 'boardgame.io', storage, in_flight: inFlight,
    actions_per_s: Math.round(sorted.length / seconds), games_per_s: Math.round(finished / seconds),
    p50_ms: quantile(0.5), p99_ms: quantile(0.99),
    server_cpu_us_per_action: Math.round(cpu / sorted.length), server_rss_mb: Math.round(after.rss / 2 ** 20),
  }));
  child.once('exit', () => (fs.rmSync(dir, { recursive: true, force: true }), process.exit(0)));
  child.kill();
}

const [first, second, third] = process.argv.slice(2);
if (first === 'serve') serve(second, third);
else load(Number(first ?? 64), Number(second ?? 10), third ?? 'memory');
