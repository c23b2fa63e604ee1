const PLUMAGE = [
  "#e0b32c",
  "#9bb53c",
  "#4ba35a",
  "#25a39a",
  "#2f8fcb",
  "#4a68cf",
  "#8159c9",
  "#c24f9f",
  "#d9503f",
  "#30333f",
];

/** A BirdHead card. The higher the rank, the grander the crest and the sterner the look. */
export function BirdFace({ rank }: { rank: number }) {
  const colour = PLUMAGE[rank - 2];
  const feathers = Math.floor(rank / 2);
  return (
    <svg viewBox="0 0 60 84" aria-hidden="true">
      <rect x=".5" y=".5" width="59" height="83" rx="6" fill="#fbf5e6" stroke="#b9ad90" />
      <circle cx="30" cy="55" r="24" fill={colour} opacity=".14" />
      <g fill={colour}>
        {Array.from({ length: feathers }, (_, at) => (
          <path d="M27 44q-6-9 0-18 6 9 0 18" opacity=".8" transform={`rotate(${18 - at * 21} 27 50)`} />
        ))}
        <path d="M10 79q3-12 2-24a15 15 0 0 1 30 0q0 12 4 24z" />
      </g>
      <path d="M27 79q0-14 14-17 1 9 5 17z" fill="#fff" opacity=".55" />
      <path d={rank > 8 ? "M39 49q15-1 15 13-6-5-14-3z" : "m39 50 15 6-14 4z"} fill="#f29a2e" />
      <circle cx="31" cy="52" r="4.6" fill="#fff" />
      <circle cx="32.2" cy="52" r="2.3" fill="#15171c" />
      {rank > 6 && (
        <path
          d={`m25 ${48 - (rank - 6) / 2} 12 ${rank - 6}`}
          stroke="#15171c"
          stroke-width="2"
          stroke-linecap="round"
        />
      )}
      <text x="5" y="21" font-size="20" font-weight="800" fill="#22242c" letter-spacing="-2">
        {rank}
      </text>
    </svg>
  );
}
