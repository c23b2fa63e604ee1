import { CardType, Element } from "@pb/deck";

const GLYPHS: Partial<Record<Element, string>> = {
  [Element.NATURE]: "M4 20C3 9 9 4 21 3c0 11-4 17-14 16l6-9z",
  [Element.FIRE]: "M12 1c1 6 8 8 8 14a8 8 0 0 1-16 0c0-3 2-5 3-7 1 2 1 3 3 3-1-4 0-7 2-10z",
  [Element.AQUA]: "M12 1c3 5 8 9 8 14a8 8 0 0 1-16 0c0-5 5-9 8-14z",
  [Element.DARK]: "M13 2a10 10 0 1 0 9 13A8 8 0 0 1 13 2z",
};
const STAR = "m12 0 3 9 9 3-9 3-3 9-3-9-9-3 9-3z";

const LANDSCAPES: Partial<Record<Element, string>> = {
  [Element.NATURE]: "M0 70V44l7-20 7 20 6-10 8 24h44l8-26 6 12 7-24 7 22v28z",
  [Element.FIRE]: "M0 70V46l12-20h7l14 30h32l16-34h7l12 22v26z",
  [Element.AQUA]: "M0 70V46q12-14 25 0t25 0 25 0 25 0v24z",
  [Element.DARK]: "M0 70V36h6V22l5-8 5 8v30h66V32l5-10 5 10v12h8v26z",
};
const DUNES = "M0 70V50q25-14 50 2 25-18 50-6v24z";

const SKIES = ["none", "#ffd24a66", "#00000040", "#ffffff45", "#ff8ab04d", "#4affea38"];

// The left half of a face, which is mirrored.
const CROWNS = [
  "M42 26 28 6l-1 30z",
  "M40 28Q20 26 22 5q6 14 22 15z",
  "M43 24 36 12l-9-2 7-2-2-7 7 7 2-6 6 20z",
  "M36 30a10 10 0 1 1 9-9z",
  "M36 42Q12 44 6 16q10 8 16 7l2 6 14 1z",
  "M50 24V3l-6 12-7-7-1 20z",
];
const HEADS = [
  "M50 19q-20 0-21 20 4 14 21 25z",
  "M50 20 33 24l-8 20 9 1 16 20z",
  "M50 18q-18 0-18 18v20l10 7 8-5z",
  "M50 20a21 20 0 1 0 0 41z",
];
const EYES = ["m35 36 11 4-2 4-7-1z", "M41 35a4.5 4.5 0 1 0 .1 0z", "M35 39h12v3H37z", "M35 42q5-10 11 0z"];
const MUZZLES = ["M50 48h-4l4 6z", "M50 45l-5 3 5 12z", "M50 51h-8l2 6 2-4h4z", "M50 24l-3 5 3 5z"];

export function ElementIcon({ element }: { element: Element }) {
  return (
    <svg class="element-icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={GLYPHS[element] ?? STAR} fill="currentColor" />
    </svg>
  );
}

/** FNV-1a, so that a card always gets the same picture. */
function hash(text: string): number {
  return [...text].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 16777619), 2166136261) >>> 0;
}

function Face({ seed }: { seed: number }) {
  const pick = (shapes: string[], shift: number) => shapes[(seed >>> shift) % shapes.length];
  return (
    <>
      {["", "matrix(-1 0 0 1 99.7 0)"].map((mirror) => (
        <g transform={mirror || undefined}>
          <path d="M50 52q-22 2-28 18h28z" class="deep" />
          <path d={pick(CROWNS, 0)} class="pale" />
          <path d={pick(HEADS, 5)} class="deep" />
          <path d={pick(EYES, 9)} fill="#fff8dc" />
          <path d={pick(MUZZLES, 13)} class="pale" />
        </g>
      ))}
    </>
  );
}

function Sigil({ seed, element }: { seed: number; element: Element }) {
  const rays = 3 + (seed % 6);
  return (
    <>
      {Array.from({ length: rays }, (_, at) => (
        <path
          d="m50 2 7 16H43z"
          class="pale"
          transform={`rotate(${(at * 360) / rays + ((seed >>> 4) % 2) * 180} 50 35)`}
        />
      ))}
      <circle cx="50" cy="35" r="20" class="deep" stroke="#fff8dc" stroke-dasharray={`${2 + ((seed >>> 6) % 9)} 3`} />
      <path d={GLYPHS[element] ?? STAR} fill="#fff8dc" transform="translate(38 23)" />
    </>
  );
}

/** A duel card's picture, made from its id: a face for a fighter, a sigil for tactics, a crystal for a first energy. */
export function Emblem({ id, type, element }: { id: string; type: CardType; element: Element }) {
  const seed = hash(id);
  return (
    <svg class="emblem" viewBox="0 0 100 70" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <rect width="100" height="70" fill={SKIES[(seed >>> 23) % SKIES.length]} />
      <circle cx={30 + ((seed >>> 17) % 40)} cy="30" r="30" fill="#fff" opacity=".18" />
      <path d={LANDSCAPES[element] ?? DUNES} class="deep" opacity=".45" />
      {type === CardType.FIGHTER && <Face seed={seed} />}
      {type === CardType.TACTICS && <Sigil seed={seed} element={element} />}
      {type === CardType.FIRST_ENERGY && (
        <>
          <path d="m50 3 22 20v24L50 67 28 47V23z" class="pale" stroke="#fff" />
          <path d="m50 3 22 20v24L50 67z" fill="#fff" opacity=".5" />
          <path d={GLYPHS[element] ?? STAR} class="deep" transform="translate(38 23)" />
        </>
      )}
    </svg>
  );
}
