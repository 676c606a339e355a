// The twelve court portraits. A rank gives the dress, and a suit the colouring and the mood.
// Anything without a fill of its own takes the suit's colour.

export const GOLD = "#e0a82e";

const INK = "#3a2a22";
const STEEL = "#b9c2cc";

/** @type {Record<string, { skin: string, hair: string, sash: string, face: string }>} */
const HOUSES = {
  C: {
    skin: "#a9714b",
    hair: "#2a1d18",
    sash: "#3f9b6b",
    face: "M44.5 77v1.5M55.5 77v1.5M45 86q5 6 10 0",
  },
  D: {
    skin: "#f6d7b5",
    hair: "#c9772e",
    sash: "#f0b43c",
    face: "M44.5 77v1.5M53 78h5M46 87q5 3 9-1",
  },
  H: {
    skin: "#e8b88a",
    hair: "#7a3f22",
    sash: "#f2a3a3",
    face: "M42 79q2.5-4 5 0M53 79q2.5-4 5 0M46 86q4 4 8 0",
  },
  S: {
    skin: "#d9a577",
    hair: "#5b6068",
    sash: "#5b7fc7",
    face: "M44.5 78v1M55.5 78v1M42 73.5l5 1.5M58 73.5l-5 1.5M46.5 88h7",
  },
};

/** What lies behind the head, and in front. @type {Record<string, (hair: string) => string[]>} */
const DRESS = {
  J: (hair) => [
    `<path d="M19 132V56" stroke="#8a5a2b" stroke-width="2.4"/>
     <path d="M19 42l3 13q8-2 9-5 2 9 0 17-2-4-9-5h-6v-7z" fill="${STEEL}"/>
     <path d="M33 72h34v17q-4 5-9 2H42q-5 3-9-2z" fill="${hair}"/>`,
    `<path d="M57 62q4-17 25-19-2 16-21 23z" fill="${GOLD}"/>
     <path d="M30 72q0-15 21-15t21 12q-20-2-42 3z"/>`,
  ],
  Q: (hair) => [
    `<path d="M34 74q0-13 16-13t16 13q0 14 7 30H27q7-16 7-30z" fill="${hair}"/>`,
    `<path d="M37 68l-3-14 10 6 6-11 6 11 10-6-3 14q-13-4-26 0z" fill="${GOLD}"/>
     <circle cx="50" cy="47" r="2.6"/><circle cx="33" cy="52" r="2"/><circle cx="67" cy="52" r="2"/>
     <path d="M78 130q5-18 3-38" fill="none" stroke="#3f9b6b" stroke-width="2"/>
     <circle cx="81" cy="89" r="4.5" fill="none" stroke="#fff" stroke-width="6" stroke-linecap="round"
       stroke-dasharray="0 5.65"/><circle cx="81" cy="89" r="3" fill="${GOLD}"/>`,
  ],
  K: (hair) => [
    `<path d="M81 43l3 6v49h-6V49z" fill="${STEEL}"/><path d="M33 68h34v22H33z" fill="${hair}"/>`,
    `<path fill-rule="evenodd" fill="${hair}"
       d="M36 82q7 4 14 1 7 3 14-1 1 18-14 25-15-7-14-25zM44 86q6 8 12 0z"/>
     <path d="M33 70l-3-21 11 8 9-12 9 12 11-8-3 21z" fill="${GOLD}"/><circle cx="50" cy="62" r="3"/>
     <path d="M74 99h14M81 99v12" stroke="${GOLD}" stroke-width="3.4" stroke-linecap="round"/>`,
  ],
};

/**
 * @param {string} rank J, Q or K.
 * @param {string} suit Its letter.
 */
export function portrait(rank, suit) {
  const { skin, hair, sash, face } = HOUSES[suit];
  const [behind, inFront] = DRESS[rank](hair);
  return `<rect x="9" y="38" width="82" height="94" rx="5" fill="${sash}" opacity=".28"/>${behind}
    <path d="M17 132q0-31 33-33 33 2 33 33z"/>
    <path d="M27 132q-1-14 4-26M73 132q1-14-4-26" fill="none" stroke="${sash}" stroke-width="5"/>
    <path d="M30 104q20 13 40 0" fill="none" stroke="${GOLD}" stroke-width="3.5"/>
    <ellipse cx="50" cy="80" rx="13.5" ry="16" fill="${skin}"/>
    <path d="${face}" fill="none" stroke="${INK}" stroke-width="1.8" stroke-linecap="round"/>${inFront}`;
}
