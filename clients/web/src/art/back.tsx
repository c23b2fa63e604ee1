/** The back of a card: the hall's doorway. */
export function CardBack() {
  return (
    <svg class="card-back" viewBox="0 0 60 84" preserveAspectRatio="none" aria-hidden="true">
      <rect width="60" height="84" rx="5" fill="#1b2b4a" />
      <g fill="none" stroke="#d9ac58">
        <rect x="4" y="4" width="52" height="76" rx="3" />
        <path d="M17 60V36a13 13 0 0 1 26 0v24zM4 16 16 4m28 0 12 12M4 68l12 12m28 0 12-12" />
      </g>
      <path d="m30 33 6 10-6 10-6-10z" fill="#d9ac58" />
    </svg>
  );
}
