/** An Algolike card: black while it is face down, white once it is face up. */
export function NumberFace({ number, faceUp }: { number: number | undefined; faceUp: boolean }) {
  const ink = faceUp ? "#15171c" : "#f7f3e8";
  return (
    <svg viewBox="0 0 60 84" aria-hidden="true">
      <rect x=".5" y=".5" width="59" height="83" rx="6" fill={faceUp ? "#fbf8f0" : "#101116"} stroke="#77798a" />
      <path d="M5 17V5h12m26 0h12v12m0 50v12H43m-26 0H5V67" fill="none" stroke="#c79b47" />
      {number === undefined ? (
        <path d="m30 24 13 18-13 18-13-18zm0 10 6 8-6 8-6-8z" fill="none" stroke="#565a6b" stroke-width="1.5" />
      ) : (
        <text x="30" y="54" text-anchor="middle" font-size="34" font-weight="700" fill={ink}>
          {number}
        </text>
      )}
    </svg>
  );
}
